package dev.turnbook.application.access.keys;

import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Scope;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The admin key that the server makes and stores when {@code TURNBOOK_ADMIN_KEY} is unset. */
public final class AdminKey {
  static final String ID = "admin";
  static final Grant GRANT =
      new Grant(
          new Caller(Workspaces.DEFAULT, new Actor(ID, ID)), Set.of(Scope.ADMIN, Scope.OPERATOR));

  private AdminKey() {}

  static Optional<String> makeIfMissing(JdbcClient sql, Instant now) {
    return store(sql, now, "DO NOTHING");
  }

  /** Replaces the key, and returns the new one. */
  public static String reset(JdbcClient sql, Instant now) {
    if (sql.sql("SELECT 1 FROM workspace LIMIT 1").query().listOfRows().isEmpty()) {
      throw new OperatorError("No server has run on this database. Check the settings.");
    }
    return store(
            sql, now, "(id) DO UPDATE SET hash = excluded.hash, created_at = excluded.created_at")
        .orElseThrow();
  }

  private static Optional<String> store(JdbcClient sql, Instant now, String ifPresent) {
    String key = KeyAuthenticator.random();
    int stored =
        sql.sql(
                "INSERT INTO api_key (id, workspace, name, folded_name, scopes, hash, created_at) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT "
                    + ifPresent)
            .params(
                ID,
                Workspaces.DEFAULT,
                ID,
                ID,
                Grant.store(GRANT.scopes()),
                KeyAuthenticator.hash(key),
                now.toEpochMilli())
            .update();
    return stored == 1 ? Optional.of(key) : Optional.empty();
  }
}
