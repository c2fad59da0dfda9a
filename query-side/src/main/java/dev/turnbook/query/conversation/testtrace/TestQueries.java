package dev.turnbook.query.conversation.testtrace;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.turnbook.query.conversation.ChatUsage;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.TurnView;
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
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.reader.turn.TraceRoot;
import dev.turnbook.shared.failure.Refusal;
import java.util.ArrayList;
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

  /**
   * A turn of one of a test's chats.
   *
   * @param inOwnChat whether that chat has the test's id or none, and so no turns from elsewhere
   * @param root that of the turn's last trace
   */
  public record ChatTurn(Detail.ShownTurn shown, boolean inOwnChat, TraceRoot root) {
    public TurnView outline() {
      return requireNonNull(shown.entry().outline());
    }
  }

  public Page<TestRow> list(String workspace, PageRequest request) {
    Paging paging = new Paging("tests", request);
    return paging.page(
        readModel.read(
            rows -> rows.tests(workspace, paging.after().orElse(""), paging.rowsToFetch())),
        TestRow::id);
  }

  public TestView get(String workspace, String id) {
    return readModel.read(
        rows -> {
          List<ChatHeader> headers = headers(workspace, id, rows);
          if (headers.isEmpty()) {
            throw Refusal.notFound("No test has the id " + Refusal.quote(id));
          }
          Prices inForce = prices.of(workspace);
          return new TestView(
              id,
              headers.stream()
                  .flatMap(header -> Stream.ofNullable(header.externalId()))
                  .sorted()
                  .toList(),
              turns(id, headers, rows).stream().map(ChatTurn::shown).toList(),
              headers.stream()
                  .map(header -> ChatUsage.of(header, rows, inForce))
                  .reduce(PricedUsage.NONE, PricedUsage::plus));
        });
  }

  /** The turns of all the test's chats, in the order of time. */
  public List<ChatTurn> turns(String workspace, String id) {
    return readModel.read(rows -> turns(id, headers(workspace, id, rows), rows));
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
                  headers(workspace, id, rows).stream()
                      .filter(header -> header.turnSummary().turns() > 0)
                      .map(header -> ChatUsage.of(header, rows, inForce))
                      .forEach(usage -> found.merge(id, usage, PricedUsage::plus));
                }
                return found;
              }));
    }
    return usages;
  }

  private static List<ChatHeader> headers(String workspace, String id, ReadModel.Rows rows) {
    return rows.testChats(workspace, id).stream()
        .flatMap(chat -> rows.header(chat).stream())
        .toList();
  }

  private List<ChatTurn> turns(String id, List<ChatHeader> headers, ReadModel.Rows rows) {
    List<ChatTurn> turns = new ArrayList<>();
    for (ChatHeader header : headers) {
      boolean isOwn = header.externalId() == null || header.externalId().equals(id);
      Map<String, TraceRow> traces = Maps.uniqueIndex(rows.traces(header.id()), TraceRow::traceId);
      for (Detail.ShownTurn shown : Detail.FULL.of(windows.turns(header, rows))) {
        List<String> traceIds = requireNonNull(shown.entry().outline()).traceIds();
        TraceRow last = requireNonNull(traces.get(traceIds.get(traceIds.size() - 1)));
        turns.add(new ChatTurn(shown, isOwn, last.root()));
      }
    }
    turns.sort(Comparator.comparing(turn -> turn.outline().startedAt()));
    return turns;
  }
}
