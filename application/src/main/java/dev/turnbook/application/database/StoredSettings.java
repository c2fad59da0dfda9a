package dev.turnbook.application.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;

/** What a write database remembers of how it is used. */
public final class StoredSettings {
  /** Random, and made once. It ties a read model to its database. */
  public static final String DATABASE_ID = "database-id";

  /** Where the event log is. */
  public static final String EVENT_STORE = "event-store";

  /** Present while {@code migrate} is filling the database. */
  public static final String MIGRATION = "migration";

  /** Changed by every start, so that {@code migrate} can tell whether its source was used. */
  public static final String LAST_START = "last-start";

  private final Database db;

  public StoredSettings(SqlDatabase database) {
    db = new Database(database);
  }

  public Optional<String> get(String name) {
    return db.sql("SELECT value FROM setting WHERE name = ?")
        .param(name)
        .query((row, n) -> new String(row.getBytes(1), UTF_8))
        .optional();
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
