package dev.turnbook.command.testtrace.marks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationCommand.LiftTestMark;
import dev.turnbook.command.conversation.ConversationCommand.MarkAsTest;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Remembers why a chat is part of a test, with a row for each source of the mark: a trace, or the
 * registration. A chat joins a test with its first row and leaves with its last. Call it inside a
 * write transaction.
 */
@Component
public record TestMarkStore(
    JdbcClient sql,
    KeyedIds ids,
    ConversationGateway conversations,
    PayloadStore payloads,
    WriteLocks locks) {
  /** The source of a mark that was registered through the API. Any other source is a trace's id. */
  public static final String REGISTRATION = "";

  private record Mark(String testKey, String conversation, String source, PayloadRef testId) {}

  /** Marks each chat with its tests. {@code source} is a trace's id or {@link #REGISTRATION}. */
  public void add(Caller caller, String source, Map<String, Set<String>> testsByChat) {
    testsByChat.forEach(
        (chat, tests) -> {
          for (String test : tests) {
            locks.lockEventLog();
            String testKey = key(caller.workspace(), test);
            PayloadRef testId = joined(testKey, chat).orElseGet(() -> join(caller, chat, test));
            sql.sql(
                    "INSERT INTO test_mark (test_key, conversation_id, workspace, source, payload_id, payload_hash) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING")
                .params(testKey, chat, caller.workspace(), source, testId.id(), testId.hash())
                .update();
          }
        });
  }

  /** Removes the marks that a trace gave, except for these. */
  public void retain(Caller caller, String traceId, Map<String, Set<String>> testsByChat) {
    Set<List<String>> kept = new HashSet<>();
    testsByChat.forEach(
        (chat, tests) ->
            tests.forEach(test -> kept.add(List.of(chat, key(caller.workspace(), test)))));
    for (Mark mark : marks("workspace = ? AND source = ?", caller.workspace(), traceId)) {
      if (!kept.contains(List.of(mark.conversation, mark.testKey))) {
        remove(caller, mark);
      }
    }
  }

  /** Takes every chat out of a test. */
  public void removeAll(Caller caller, String test) {
    marksOf(caller.workspace(), test).forEach(mark -> remove(caller, mark));
  }

  /** Removes an erased chat's marks without events, since it takes no more commands. */
  public void forget(String conversation) {
    sql.sql("DELETE FROM test_mark WHERE conversation_id = ?").param(conversation).update();
  }

  /** The conversations of a test, by the source of their mark. */
  public Map<String, List<String>> sources(String workspace, String test) {
    return marksOf(workspace, test).stream()
        .collect(
            Collectors.groupingBy(
                Mark::source, Collectors.mapping(Mark::conversation, Collectors.toList())));
  }

  /** From now on, traces that carry this test's mark count as unmarked. */
  public void liftForGood(String workspace, String test) {
    sql.sql("INSERT INTO lifted_test (test_key) VALUES (?) ON CONFLICT DO NOTHING")
        .param(key(workspace, test))
        .update();
    sql.sql(
            "INSERT INTO lifted_test_chat (test_key, conversation_id) SELECT test_key, conversation_id FROM test_mark WHERE test_key = ? ON CONFLICT DO NOTHING")
        .param(key(workspace, test))
        .update();
  }

  /** The chats that are in a test, or were when it was lifted. Needs no transaction. */
  public Set<String> chatsEverIn(String workspace, String test) {
    String testKey = key(workspace, test);
    return sql.sql(
            "SELECT conversation_id FROM test_mark WHERE test_key = ? UNION ALL SELECT conversation_id FROM lifted_test_chat WHERE test_key = ?")
        .params(testKey, testKey)
        .query((row, n) -> row.getString(1))
        .set();
  }

  /** The {@link #key}s of the tests that a chat is in, or was in when they were lifted. */
  public Set<String> testsEverOf(String conversation) {
    return sql.sql(
            "SELECT test_key FROM test_mark WHERE conversation_id = ? UNION ALL SELECT test_key FROM lifted_test_chat WHERE conversation_id = ?")
        .params(conversation, conversation)
        .query((row, n) -> row.getString(1))
        .set();
  }

  /** Whether a trace has a test's mark. Needs no transaction. */
  public boolean isMarked(String workspace, String traceId, String test) {
    String testKey = key(workspace, test);
    return marks("workspace = ? AND source = ?", workspace, traceId).stream()
        .anyMatch(mark -> mark.testKey.equals(testKey));
  }

  public NavigableSet<String> notLifted(String workspace, Set<String> tests) {
    return tests.stream()
        .filter(
            test ->
                sql.sql("SELECT 1 FROM lifted_test WHERE test_key = ?")
                    .param(key(workspace, test))
                    .query()
                    .listOfRows()
                    .isEmpty())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private PayloadRef join(Caller caller, String chat, String test) {
    PayloadRef testId = payloads.add(chat, PayloadKind.TEST_ID, test.getBytes(UTF_8));
    conversations.send(caller, chat, envelope -> new MarkAsTest(envelope, testId));
    return testId;
  }

  private void remove(Caller caller, Mark mark) {
    locks.lockEventLog();
    sql.sql("DELETE FROM test_mark WHERE test_key = ? AND conversation_id = ? AND source = ?")
        .params(mark.testKey, mark.conversation, mark.source)
        .update();
    if (joined(mark.testKey, mark.conversation).isEmpty()) {
      conversations.send(
          caller, mark.conversation, envelope -> new LiftTestMark(envelope, mark.testId));
    }
  }

  private Optional<PayloadRef> joined(String testKey, String chat) {
    return marks("test_key = ? AND conversation_id = ? LIMIT 1", testKey, chat).stream()
        .map(Mark::testId)
        .findFirst();
  }

  private List<Mark> marksOf(String workspace, String test) {
    return marks("test_key = ?", key(workspace, test));
  }

  private List<Mark> marks(String condition, Object... values) {
    return sql.sql(
            "SELECT test_key, conversation_id, source, payload_id, payload_hash FROM test_mark WHERE "
                + condition)
        .params(values)
        .query(
            (row, n) ->
                new Mark(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    new PayloadRef(row.getLong(4), row.getString(5))))
        .list();
  }

  /** A keyed hash of the test's id. */
  public String key(String workspace, String test) {
    return ids.of(workspace, ChatName.test(test));
  }
}
