package dev.turnbook.query.conversation.testtrace;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.turnbook.query.conversation.ChatUsage;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.TestRow;
import dev.turnbook.shared.failure.Refusal;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Answers questions about a workspace's tests. */
@Component
public record TestQueries(ReadModel readModel, WindowReader windows, WorkspacePrices prices) {

  private static final int TESTS_PER_READ = 500;

  /** {@code externalIds} are those of the test's chats. */
  public record TestView(
      String id, List<String> externalIds, List<Detail.ShownTurn> turns, PricedUsage usage) {}

  public Page<TestRow> list(String workspace, PageRequest request) {
    Paging paging = new Paging("tests", request);
    return paging.page(
        readModel.read(
            rows -> rows.tests(workspace, paging.after().orElse(""), paging.rowsToFetch())),
        TestRow::id);
  }

  public TestView get(String workspace, String id) {
    return find(workspace, id)
        .orElseThrow(() -> Refusal.notFound("No test has the id " + Refusal.quote(id)));
  }

  public Optional<TestView> find(String workspace, String id) {
    return readModel.read(
        rows -> {
          List<String> chats = rows.testChats(workspace, id);
          if (chats.isEmpty()) {
            return Optional.empty();
          }
          List<ChatHeader> headers =
              chats.stream().flatMap(chat -> rows.header(chat).stream()).toList();
          List<Window.Entry> turns =
              headers.stream()
                  .flatMap(header -> windows.turns(header, rows).stream())
                  .sorted(Comparator.comparing(turn -> requireNonNull(turn.outline()).startedAt()))
                  .toList();
          Prices inForce = prices.of(workspace);
          return Optional.of(
              new TestView(
                  id,
                  headers.stream()
                      .flatMap(header -> Stream.ofNullable(header.externalId()))
                      .sorted()
                      .toList(),
                  Detail.FULL.of(turns),
                  headers.stream()
                      .map(header -> ChatUsage.of(header, rows, inForce))
                      .reduce(PricedUsage.NONE, PricedUsage::plus)));
        });
  }

  /** What the test's calls used. Empty while none of its traces has a turn. */
  public Optional<PricedUsage> usage(String workspace, String id, Prices inForce) {
    return Optional.ofNullable(usages(workspace, List.of(id), inForce).get(id));
  }

  /** The {@link #usage} of each of these tests that has any, by the test's id. */
  public Map<String, PricedUsage> usages(String workspace, List<String> ids, Prices inForce) {
    Map<String, PricedUsage> usages = new HashMap<>();
    for (List<String> some : Lists.partition(ids, TESTS_PER_READ)) {
      usages.putAll(
          readModel.read(
              rows -> {
                Map<String, PricedUsage> found = new HashMap<>();
                for (String id : some) {
                  rows.testChats(workspace, id).stream()
                      .flatMap(chat -> rows.header(chat).stream())
                      .filter(header -> header.turnSummary().turns() > 0)
                      .map(header -> ChatUsage.of(header, rows, inForce))
                      .forEach(usage -> found.merge(id, usage, PricedUsage::plus));
                }
                return found;
              }));
    }
    return usages;
  }
}
