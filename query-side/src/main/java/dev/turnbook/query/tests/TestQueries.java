package dev.turnbook.query.tests;

import dev.turnbook.query.conversation.Dialogue;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.query.model.Head;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.TestRow;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.failure.Refusal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Answers questions about a workspace's tests. */
@Component
public class TestQueries {
  private final ReadModel readModel;

  /** {@code externalIds} are those of the test's chats. */
  public record TestView(String id, List<String> externalIds, List<TurnView> turns, Usage usage) {}

  TestQueries(ReadModel readModel) {
    this.readModel = readModel;
  }

  public Page<TestRow> list(String workspace, Map<String, String> query) {
    Paging paging = new Paging("tests", query);
    return paging.page(
        readModel.read(
            rows -> rows.tests(workspace, paging.after().orElse(""), paging.rowsToFetch())),
        TestRow::id);
  }

  public TestView get(String workspace, String id) {
    return readModel.read(
        rows -> {
          List<String> chats = rows.testChats(workspace, id);
          if (chats.isEmpty()) {
            throw Refusal.notFound("No test has the id " + Refusal.quote(id));
          }
          List<TurnView> turns =
              chats.stream()
                  .flatMap(chat -> rows.head(chat).stream())
                  .flatMap(head -> Dialogue.of(head, rows).turns().stream())
                  .sorted(Comparator.comparing(TurnView::startedAt))
                  .toList();
          return new TestView(
              id,
              chats.stream()
                  .flatMap(chat -> rows.head(chat).map(Head::externalId).stream())
                  .sorted()
                  .toList(),
              turns,
              turns.stream().map(TurnView::usage).reduce(Usage.NONE, Usage::plus));
        });
  }
}
