package dev.turnbook.command.testtrace.marks;

import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Remembers which tests were sent a conversation's words, since their traces then hold them. */
@Component
public record ReplayStore(JdbcClient sql) {
  /** Call it inside a write transaction. */
  public void add(String conversation, String test) {
    sql.sql(
            "INSERT INTO test_replay (conversation_id, test_id) VALUES (?, ?) ON CONFLICT DO NOTHING")
        .params(conversation, test)
        .update();
  }

  public List<String> testsOf(String conversation) {
    return sql.sql("SELECT test_id FROM test_replay WHERE conversation_id = ?")
        .param(conversation)
        .query((row, n) -> row.getString(1))
        .list();
  }

  /** Call it inside a write transaction, once the tests' chats are erased. */
  public void forget(String conversation) {
    sql.sql("DELETE FROM test_replay WHERE conversation_id = ?").param(conversation).update();
  }
}
