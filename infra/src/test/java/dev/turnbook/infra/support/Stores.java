package dev.turnbook.infra.support;

import java.util.HashMap;
import java.util.Map;

/** Settings that name real engines. */
public final class Stores {
  public static final String SECRET_KEY = "secret-key-of-the-tests";

  private Stores() {}

  public static Map<String, String> postgres() {
    return Map.of(
        "TURNBOOK_DATABASE_URL",
        Postgres.shared().newDatabaseUrl(),
        "TURNBOOK_SECRET_KEY",
        SECRET_KEY);
  }

  /** What several nodes need. */
  public static Map<String, String> cluster() {
    return with(postgres(), "TURNBOOK_MONGODB_URI", Mongod.shared().newDatabaseUri());
  }

  /** Takes names and values in turn. */
  public static Map<String, String> with(Map<String, String> settings, String... more) {
    Map<String, String> all = new HashMap<>(settings);
    for (int i = 0; i < more.length; i += 2) {
      all.put(more[i], more[i + 1]);
    }
    return all;
  }
}
