package dev.turnbook.infra.backup;

import dev.turnbook.application.database.StoredSettings;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Takes away from a restored database the access that later copies of it had taken away. */
record LaterRevocations(JdbcClient restored) {

  /**
   * Returns how many keys it revoked or replaced; empty if no source is a copy of this database.
   */
  OptionalInt takeFrom(List<JdbcClient> sources) {
    // A session that was signed out of leaves no trace to follow, so none is kept.
    restored.sql("DELETE FROM session").update();
    if (Backup.hasTable(restored, "person_session")) {
      restored.sql("DELETE FROM person_session").update();
    }
    List<JdbcClient> copies =
        sources.stream().filter(source -> idOf(source).equals(idOf(restored))).toList();
    copies.stream()
        .filter(copy -> rowsEverAdded(copy) >= rowsEverAdded(restored))
        .max(Comparator.comparingLong(LaterRevocations::rowsEverAdded))
        .ifPresent(this::followSettings);
    return copies.stream().mapToInt(this::followKeys).reduce(Integer::sum);
  }

  /** The server's admin key is never revoked, but replaced under the same id. */
  private int followKeys(JdbcClient later) {
    return copy(
            later,
            "SELECT revoked_at, id FROM api_key WHERE revoked_at IS NOT NULL",
            "UPDATE api_key SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL")
        + copy(
            later,
            "SELECT hash, created_at, id FROM api_key",
            "UPDATE api_key SET hash = ?1, created_at = ?2 WHERE id = ?3 AND created_at < ?2");
  }

  /**
   * Retention is left as it was, since a mistaken policy is a reason to restore. The jobs of a
   * deleted subscription, integration, alert rule or judge end at their next run.
   */
  private void followSettings(JdbcClient latest) {
    followDeletions(latest, "subscription");
    followDeletions(latest, "integration");
    if (Backup.hasTable(restored, "alert_rule") && Backup.hasTable(latest, "alert_rule")) {
      followDeletions(latest, "alert_rule");
      restored
          .sql("DELETE FROM alert_message WHERE rule_id NOT IN (SELECT id FROM alert_rule)")
          .update();
    }
    if (Backup.hasTable(restored, "judge") && Backup.hasTable(latest, "judge")) {
      followDeletions(latest, "judge");
      for (String table : List.of("judge_version", "judgement", "trial")) {
        restored
            .sql("DELETE FROM " + table + " WHERE judge_id NOT IN (SELECT id FROM judge)")
            .update();
      }
      restored.sql("DELETE FROM trial_chat WHERE trial_id NOT IN (SELECT id FROM trial)").update();
    }
    if (Backup.hasTable(restored, "member") && Backup.hasTable(latest, "member")) {
      followDeletions(latest, "member");
      copy(latest, "SELECT scopes, id FROM member", "UPDATE member SET scopes = ? WHERE id = ?");
    }
    if (Backup.hasTable(restored, "persona_model") && Backup.hasTable(latest, "persona_model")) {
      followDeletions(latest, "persona_model", "workspace");
    }
    followCredentials(latest);
    copy(
        latest,
        "SELECT workspace, rules FROM masking",
        "INSERT OR REPLACE INTO masking (workspace, rules) VALUES (?, ?)");
  }

  private void followDeletions(JdbcClient latest, String table) {
    followDeletions(latest, table, "id");
  }

  private void followDeletions(JdbcClient latest, String table, String key) {
    Set<String> kept = values(latest, table, key);
    String deletion = "DELETE FROM %s WHERE %s = ?".formatted(table, key);
    values(restored, table, key).stream()
        .filter(value -> !kept.contains(value))
        .forEach(value -> restored.sql(deletion).param(value).update());
  }

  /** Credentials from after a rotation of the secret key do not open with the backup's key. */
  private void followCredentials(JdbcClient latest) {
    if (StoredSettings.get(latest, StoredSettings.SECRET_KEY_FINGERPRINT)
        .equals(StoredSettings.get(restored, StoredSettings.SECRET_KEY_FINGERPRINT))) {
      copy(
          latest,
          "SELECT credentials, base_url, id FROM integration",
          "UPDATE integration SET credentials = ?, base_url = ? WHERE id = ?");
    } else {
      copy(
          latest,
          "SELECT id, created_at FROM integration",
          "DELETE FROM integration WHERE id = ? AND created_at <> ?");
    }
  }

  /** Runs a change with the values of each row that a query gives, and counts the changed rows. */
  private int copy(JdbcClient from, String query, String change) {
    return from.sql(query).query().listOfRows().stream()
        .mapToInt(row -> restored.sql(change).params(row.values().toArray()).update())
        .sum();
  }

  private static Set<String> values(JdbcClient sql, String table, String column) {
    return sql.sql("SELECT " + column + " FROM " + table).query((row, n) -> row.getString(1)).set();
  }

  /**
   * This count only grows, so it tells the later of two copies, whatever their files' times say.
   */
  private static long rowsEverAdded(JdbcClient sql) {
    return sql.sql("SELECT COALESCE(SUM(seq), 0) FROM sqlite_sequence").query(Long.class).single();
  }

  private static List<String> idOf(JdbcClient sql) {
    return sql.sql("SELECT value FROM setting WHERE name = ?")
        .param(StoredSettings.DATABASE_ID)
        .query((row, n) -> row.getString(1))
        .list();
  }
}
