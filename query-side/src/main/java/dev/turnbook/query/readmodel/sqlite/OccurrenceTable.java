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
      "SELECT cause, at, lower(hex(conversation_id)), count, user, agent_version FROM occurrence WHERE workspace = ? ";
  private static final String OF_CAUSE = SELECT + "AND cause = ? AND at >= ? AND at < ? ";

  void forEach(String workspace, TimeRange range, Consumer<OccurrenceRows.Occurrence> reader) {
    sql.sql(SELECT + "AND at >= ? AND at < ? ORDER BY cause, at, conversation_id")
        .params(workspace, range.fromMillis(), range.toMillis())
        .query(
            row -> {
              reader.accept(read(row));
            });
  }

  void forEach(
      String workspace, long cause, TimeRange range, Consumer<OccurrenceRows.Occurrence> reader) {
    sql.sql(OF_CAUSE + "ORDER BY at, conversation_id")
        .params(workspace, cause, range.fromMillis(), range.toMillis())
        .query(
            row -> {
              reader.accept(read(row));
            });
  }

  List<OccurrenceRows.Occurrence> first(String workspace, long cause, TimeRange range, int limit) {
    return some("ORDER BY at, conversation_id LIMIT ?", workspace, cause, range, limit);
  }

  List<OccurrenceRows.Occurrence> latest(String workspace, long cause, TimeRange range, int limit) {
    return some("ORDER BY at DESC, conversation_id DESC LIMIT ?", workspace, cause, range, limit);
  }

  private List<OccurrenceRows.Occurrence> some(
      String order, String workspace, long cause, TimeRange range, int limit) {
    return sql.sql(OF_CAUSE + order)
        .params(workspace, cause, range.fromMillis(), range.toMillis(), limit)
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
