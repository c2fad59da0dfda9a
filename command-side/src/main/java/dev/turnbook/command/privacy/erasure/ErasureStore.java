package dev.turnbook.command.privacy.erasure;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.SqlParameterValue;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of {@link Erasure} records in a write database. */
@Component
public record ErasureStore(JdbcClient sql) {
  private static final String SELECT = "SELECT * FROM erasure ";

  /** A restore also reads databases of format 1, whose table has no reference. */
  private static final int FORMAT_1_COLUMNS = 7;

  public Optional<Erasure> latest(String conversation) {
    return sql.sql(SELECT + "WHERE conversation_id = ?")
        .param(conversation)
        .query(ErasureStore::erasure)
        .optional();
  }

  /** A page of a workspace's erasures, in the order of their conversation ids. */
  public List<Erasure> page(String workspace, String afterId, int limit) {
    return sql.sql(
            SELECT + "WHERE workspace = ? AND conversation_id > ? ORDER BY conversation_id LIMIT ?")
        .params(workspace, afterId, limit)
        .query(ErasureStore::erasure)
        .list();
  }

  public boolean hasAnySince(String workspace, Instant time) {
    return sql.sql("SELECT 1 FROM erasure WHERE workspace = ? AND erased_at >= ? LIMIT 1")
        .params(workspace, time.toEpochMilli())
        .query(Integer.class)
        .optional()
        .isPresent();
  }

  public List<Erasure> all() {
    return sql.sql(SELECT).query(ErasureStore::erasure).list();
  }

  /** Only a conversation's latest erasure is kept; its history has them all. */
  void save(Erasure erasure) {
    sql.sql("DELETE FROM erasure WHERE conversation_id = ?").param(erasure.id()).update();
    sql.sql(
            "INSERT INTO erasure (conversation_id, workspace, version, erased_at, actor, key_id, reference) VALUES (?, ?, ?, ?, ?, ?, ?)")
        .params(
            erasure.id(),
            erasure.workspace(),
            erasure.version(),
            erasure.erasedAt().toEpochMilli(),
            erasure.actor(),
            erasure.keyId(),
            new SqlParameterValue(Types.VARCHAR, erasure.reference()))
        .update();
  }

  void lift(String conversation, Instant at) {
    sql.sql("UPDATE erasure SET lifted_at = ? WHERE conversation_id = ?")
        .params(at.toEpochMilli(), conversation)
        .update();
  }

  static Erasure erasure(ResultSet row, int index) throws SQLException {
    long liftedAt = row.getLong("lifted_at");
    return new Erasure(
        row.getString("conversation_id"),
        row.getString("workspace"),
        row.getLong("version"),
        Instant.ofEpochMilli(row.getLong("erased_at")),
        row.getString("actor"),
        row.getString("key_id"),
        liftedAt == 0 ? null : Instant.ofEpochMilli(liftedAt),
        row.getMetaData().getColumnCount() > FORMAT_1_COLUMNS ? row.getString("reference") : null);
  }
}
