package dev.turnbook.command.testtrace.marks;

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
}
