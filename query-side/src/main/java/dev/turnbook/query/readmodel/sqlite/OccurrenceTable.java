package dev.turnbook.query.readmodel.sqlite;

import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.OccurrenceRows;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The statements on the index of occurrences. */
record OccurrenceTable(JdbcClient sql) {
  private static final String SELECT =
      "SELECT cause, at, lower(hex(conversation_id)), count, user, agent_version FROM occurrence WHERE workspace = ? AND at >= ? AND at < ? ";

  void forEach(String workspace, TimeRange range, Consumer<OccurrenceRows.Occurrence> reader) {
    sql.sql(SELECT + "ORDER BY cause, at, conversation_id")
        .params(workspace, range.fromMillis(), range.toMillis())
        .query(
            row -> {
              reader.accept(read(row));
            });
  }

  List<OccurrenceRows.Occurrence> latest(String workspace, long cause, TimeRange range, int limit) {
    return sql.sql(SELECT + "AND cause = ? ORDER BY at DESC, conversation_id DESC LIMIT ?")
        .params(workspace, range.fromMillis(), range.toMillis(), cause, limit)
        .query((row, n) -> read(row))
        .list();
  }

  void add(String workspace, OccurrenceRows.Occurrence row) {
    sql.sql(
            "INSERT INTO occurrence (workspace, cause, at, conversation_id, count, user, agent_version) VALUES (?, ?, ?, unhex(?), ?, ?, ?)")
        .params(workspace, row.cause(), row.atMillis(), row.conversation(), row.count(), row.user())
        .param(row.agentVersion())
        .update();
  }

  void remove(String workspace, OccurrenceRows.Occurrence row) {
    sql.sql(
            "DELETE FROM occurrence WHERE workspace = ? AND cause = ? AND at = ? AND conversation_id = unhex(?)")
        .params(workspace, row.cause(), row.atMillis(), row.conversation())
        .update();
  }

  private static OccurrenceRows.Occurrence read(ResultSet row) throws SQLException {
    return new OccurrenceRows.Occurrence(
        row.getLong(1),
        row.getLong(2),
        row.getString(3),
        row.getInt(4),
        row.getLong(5),
        row.getString(6));
  }
}
