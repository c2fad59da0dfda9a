package dev.turnbook.application.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.failure.OperatorError;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The named values in the write database's {@code setting} table. */
public final class StoredSettings {
  /** A random id, made once, that ties a read model to its database. */
  public static final String DATABASE_ID = "database-id";

  /** Where the event log is. */
  public static final String EVENT_STORE = "event-store";

  /** Present while {@code migrate} is filling the database. */
  public static final String MIGRATION = "migration";

  /**
   * Changed by every start and rotation, so that {@code migrate} can tell whether its source was
   * used.
   */
  public static final String LAST_START = "last-start";

  /** Tells whether a secret key is this database's, and gives nothing of the key away. */
  public static final String SECRET_KEY_FINGERPRINT = "secret-key-fingerprint";

  private static final String SELECT = "SELECT value FROM setting WHERE name = ?";

  private final Database db;

  public StoredSettings(SqlDatabase database) {
    db = new Database(database);
  }

  public Optional<String> get(String name) {
    return read(db.sql(SELECT), name);
  }

  /** Reads a setting of a database that is open only for reading. */
  public static Optional<String> get(JdbcClient sql, String name) {
    return read(sql.sql(SELECT), name);
  }

  private static Optional<String> read(JdbcClient.StatementSpec select, String name) {
    return select.param(name).query((row, n) -> new String(row.getBytes(1), UTF_8)).optional();
  }

  /** Stores a value unless there is one, and returns the stored one. */
  public String keep(String name, String value) {
    db.update(
        "INSERT INTO setting (name, value) VALUES (?, ?) ON CONFLICT DO NOTHING",
        name,
        value.getBytes(UTF_8));
    return get(name).orElseThrow();
  }

  public void put(String name, String value) {
    db.update(
        "INSERT INTO setting (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
        name,
        value.getBytes(UTF_8));
  }

  /** Changes a setting only if it has the expected value, and says whether it had. */
  public boolean replace(String name, String expected, String value) {
    return db.update(
            "UPDATE setting SET value = ? WHERE name = ? AND value = ?",
            value.getBytes(UTF_8),
            name,
            expected.getBytes(UTF_8))
        == 1;
  }

  public void requireNoUnfinishedMigration() {
    if (get(MIGRATION).isPresent()) {
      throw new OperatorError(
          "A migration into this database is unfinished. Run \"turnbook migrate\" again.");
    }
  }

  public void remove(String name) {
    db.update("DELETE FROM setting WHERE name = ?", name);
  }

  public String databaseId() {
    return keep(DATABASE_ID, UUID.randomUUID().toString());
  }

  /** Whether any span or import has arrived. */
  public boolean hasContent() {
    return db.exists(
        "SELECT 1 WHERE EXISTS (SELECT 1 FROM chat) OR EXISTS (SELECT 1 FROM inbox) OR EXISTS (SELECT 1 FROM held_spans)");
  }
}
