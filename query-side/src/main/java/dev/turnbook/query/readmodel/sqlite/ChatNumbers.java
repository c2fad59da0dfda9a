package dev.turnbook.query.readmodel.sqlite;

import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A chat's own rows are keyed by a number, which takes 3 bytes in each row and index where its id
 * takes 16. This gives out the numbers, within one update.
 */
final class ChatNumbers {
  /** SQL for the number of the chat whose id is the parameter; NULL if the chat has no rows. */
  static final String NUMBER = "(SELECT number FROM chat_number WHERE id = unhex(?))";

  private final Set<String> numbered = new HashSet<>();
  private final JdbcTemplate sql;

  ChatNumbers(JdbcTemplate sql) {
    this.sql = sql;
  }

  /** Must precede the insert of any row of the chat. */
  void ensure(String conversation) {
    if (numbered.add(conversation)) {
      Inserts.run(
          sql,
          "INSERT OR IGNORE INTO chat_number (id) VALUES (unhex(?))",
          Collections.singletonList(new Object[] {conversation}));
    }
  }
}
