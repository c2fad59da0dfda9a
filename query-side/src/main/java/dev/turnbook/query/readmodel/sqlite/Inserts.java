package dev.turnbook.query.readmodel.sqlite;

import java.sql.PreparedStatement;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** Runs a statement with values bound as they are, which costs much less than Spring's way. */
final class Inserts {
  private Inserts() {}

  static void run(JdbcTemplate sql, String statement, List<Object[]> rows) {
    sql.execute(
        statement,
        (PreparedStatement prepared) -> {
          for (Object[] values : rows) {
            for (int i = 0; i < values.length; i++) {
              prepared.setObject(i + 1, values[i]);
            }
            prepared.executeUpdate();
          }
          return rows.size();
        });
  }
}
