package dev.turnbook.command.privacy.erasure;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The table of {@link Erasure} records in a write database. */
@Component
public record ErasureStore(JdbcClient sql) {
  private static final String SELECT =
      "SELECT conversation_id, workspace, version, erased_at, actor, key_id, lifted_at FROM erasure ";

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

  public List<Erasure> all() {
    return sql.sql(SELECT).query(ErasureStore::erasure).list();
  }

  /** Only a conversation's latest erasure is kept; its history has them all. */
  void save(Erasure erasure) {
    sql.sql("DELETE FROM erasure WHERE conversation_id = ?").param(erasure.id()).update();
    sql.sql(
            "INSERT INTO erasure (conversation_id, workspace, version, erased_at, actor, key_id) VALUES (?, ?, ?, ?, ?, ?)")
        .params(
            erasure.id(),
            erasure.workspace(),
            erasure.version(),
            erasure.erasedAt().toEpochMilli(),
            erasure.actor(),
            erasure.keyId())
        .update();
  }

  void lift(String conversation, Instant at) {
    sql.sql("UPDATE erasure SET lifted_at = ? WHERE conversation_id = ?")
        .params(at.toEpochMilli(), conversation)
        .update();
  }

  private static Erasure erasure(ResultSet row, int index) throws SQLException {
    long liftedAt = row.getLong(7);
    return new Erasure(
        row.getString(1),
        row.getString(2),
        row.getLong(3),
        Instant.ofEpochMilli(row.getLong(4)),
        row.getString(5),
        row.getString(6),
        liftedAt == 0 ? null : Instant.ofEpochMilli(liftedAt));
  }
}
