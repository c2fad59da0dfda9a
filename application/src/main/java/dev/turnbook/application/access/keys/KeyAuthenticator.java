package dev.turnbook.application.access.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.settings.SettingsRecorder;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.payload.Sha256;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Finds who is behind a key. Keys are random, so an unsalted hash is all that is stored of them.
 * Nothing is cached, so a revocation holds at once on every node.
 */
@Component
public class KeyAuthenticator {
  /** The caller of a refusal that can name no key and no person. */
  public static final Caller NOBODY = new Caller(Workspaces.DEFAULT, new Actor("", ""));

  private final JdbcClient sql;
  private final SettingsRecorder recorder;
  private final KeyStore store;
  private final Clock clock;
  private final ApplicationEventPublisher events;
  private final @Nullable String configuredAdminKey;

  /** A key that is not revoked, though it may have expired: what it allows, and its stored hash. */
  public record KnownKey(Grant grant, String hash, @Nullable Instant expiresAt) {}

  /** Published when a key or a person is turned away. */
  public record Refused(Caller caller, String route, int status) {}

  KeyAuthenticator(
      JdbcClient sql,
      SettingsRecorder recorder,
      KeyStore store,
      Clock clock,
      Settings settings,
      ApplicationEventPublisher events) {
    this.events = events;
    this.sql = sql;
    this.recorder = recorder;
    this.store = store;
    this.clock = clock;
    this.configuredAdminKey = settings.adminKey();
  }

  public static String random() {
    byte[] bytes = new byte[24];
    new SecureRandom().nextBytes(bytes);
    return "tb_" + HexFormat.of().formatHex(bytes);
  }

  /**
   * Makes the server's admin key if there is none. The key counts only once the recipient has
   * returned, so a failure or a kill never leaves a key that nobody has.
   */
  public void makeFirstAdminKey(Consumer<String> recipient) {
    if (configuredAdminKey == null) {
      recorder.change(
          new Caller(Workspaces.DEFAULT, Actor.TURNBOOK),
          store,
          () -> {
            Optional<String> made = AdminKey.makeIfMissing(sql, clock.instant());
            made.ifPresent(recipient);
            return made;
          });
    }
  }

  /** What a key allows, if it is neither unknown, revoked nor expired. */
  public Optional<Grant> find(String key) {
    return lookUp(key).filter(known -> !hasExpired(known)).map(KnownKey::grant);
  }

  /** A configured admin key takes the place of the one that the server made. */
  public Optional<KnownKey> lookUp(String key) {
    return configuredAdminKey != null
            && MessageDigest.isEqual(key.getBytes(UTF_8), configuredAdminKey.getBytes(UTF_8))
        ? withId(AdminKey.ID)
        : stored("hash", hash(key));
  }

  public Optional<KnownKey> withId(String id) {
    return configuredAdminKey != null && id.equals(AdminKey.ID)
        ? Optional.of(new KnownKey(AdminKey.GRANT, hash(configuredAdminKey), null))
        : stored("id", id);
  }

  public boolean hasExpired(KnownKey key) {
    return KeyStore.hasPassed(key.expiresAt, clock.instant());
  }

  public void requireUnexpired(KnownKey key) {
    if (hasExpired(key)) {
      throw new Refusal(Refusal.Reason.NO_KEY, "This key expired at " + key.expiresAt);
    }
  }

  /** Returns what a key allows, or refuses a key that is unknown, expired or lacks the scope. */
  public Grant authorize(@Nullable String key, Scope needed, String route, Scope... or) {
    if (key == null) {
      throw new Refusal(
          Refusal.Reason.NO_KEY, "Send a key in the Authorization header, as: Bearer <key>");
    }
    try {
      KnownKey known =
          lookUp(key)
              .orElseThrow(
                  () ->
                      new Refusal(
                          Refusal.Reason.NO_KEY,
                          "The key in the Authorization header is not known, or was revoked"));
      requireUnexpired(known);
      known.grant.require(needed, or);
      return known.grant;
    } catch (Refusal refusal) {
      noteRefusal(key, route, refusal);
      throw refusal;
    }
  }

  /**
   * Reports a refused key to the access log. The {@code route} must hold no text that the caller
   * typed.
   */
  public void noteRefusal(String key, String route, Refusal refusal) {
    Caller caller =
        sql.sql("SELECT workspace, id, name FROM api_key WHERE hash = ?")
            .param(hash(key))
            .query(
                (row, n) ->
                    new Caller(row.getString(1), new Actor(row.getString(2), row.getString(3))))
            .optional()
            .orElse(NOBODY);
    noteRefusal(caller, route, refusal);
  }

  /** The same for a caller who is known already, such as a session's. */
  public void noteRefusal(Caller caller, String route, Refusal refusal) {
    events.publishEvent(new Refused(caller, route, refusal.reason().status()));
  }

  /** Whether the caller is in the workspace {@code default}, which is the operator's. */
  public static boolean isOfOperator(Caller caller) {
    return caller.workspace().equals(AdminKey.GRANT.caller().workspace());
  }

  /** The key in an {@code Authorization} header, if it has one. */
  public static @Nullable String bearer(@Nullable String header) {
    String scheme = "Bearer ";
    return header != null && header.regionMatches(true, 0, scheme, 0, scheme.length())
        ? header.substring(scheme.length()).strip()
        : null;
  }

  static String hash(String key) {
    return Sha256.hex(key.getBytes(UTF_8));
  }

  private Optional<KnownKey> stored(String column, String value) {
    return sql.sql(
            "SELECT workspace, id, name, scopes, hash, expires_at FROM api_key WHERE "
                + column
                + " = ? AND revoked_at IS NULL")
        .param(value)
        .query(
            (row, n) ->
                new KnownKey(
                    new Grant(
                        new Caller(row.getString(1), new Actor(row.getString(2), row.getString(3))),
                        Grant.scopesOf(row.getString(4))),
                    row.getString(5),
                    KeyStore.time(row, 6)))
        .optional()
        .filter(key -> configuredAdminKey == null || !key.grant.allows(Scope.OPERATOR));
  }
}
