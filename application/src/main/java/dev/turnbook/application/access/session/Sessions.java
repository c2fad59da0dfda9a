package dev.turnbook.application.access.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.database.Database;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.payload.Sha256;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/**
 * Keeps sessions and one-time links. Only hashes of their tokens are stored, and each ends when its
 * key is revoked or replaced.
 */
@Component
public record Sessions(Database db, KeyAuthenticator keys, Clock clock) {
  public static final Duration LIFETIME = Duration.ofHours(12);

  private enum Kind {
    SESSION,
    LINK
  }

  private record Row(String keyId, String proof) {}

  /** Returns the token of a new session. */
  public String signIn(String key) {
    return open(Kind.SESSION, requireReadingKey(key));
  }

  /** Returns a token that {@link #redeem} takes once. */
  public String link(String key) {
    return open(Kind.LINK, requireReadingKey(key));
  }

  public String redeem(String link) {
    return db.transact(
        () -> {
          KeyAuthenticator.ValidKey key =
              keyOf(Kind.LINK, link)
                  .filter(found -> end(link))
                  .orElseThrow(
                      () ->
                          new Refusal(
                              Refusal.Reason.NO_KEY,
                              "This link was used already, or is too old. Sign in with a key."));
          return open(Kind.SESSION, key);
        });
  }

  public Optional<SignedInSession> find(String token) {
    return keyOf(Kind.SESSION, token)
        .map(key -> new SignedInSession(key.grant(), hash(token, "csrf")));
  }

  /** Says whether there was such a session or link. */
  public boolean end(String token) {
    return db.update("DELETE FROM session WHERE hash = ?", hash(token, "id")) > 0;
  }

  private KeyAuthenticator.ValidKey requireReadingKey(String key) {
    KeyAuthenticator.ValidKey found =
        keys.find(key)
            .flatMap(grant -> keys.withId(grant.caller().actor().keyId()))
            .orElseThrow(
                () -> new Refusal(Refusal.Reason.NO_KEY, "This key is not known, or was revoked."));
    if (!found.grant().allows(Scope.READ)) {
      throw new Refusal(
          Refusal.Reason.FORBIDDEN,
          "This key can only send. Sign in with one that has the scope read or admin.");
    }
    return found;
  }

  private String open(Kind kind, KeyAuthenticator.ValidKey key) {
    String token = KeyAuthenticator.random().substring("tb_".length());
    db.inTransaction(
        () -> {
          db.update("DELETE FROM session WHERE expires_at <= ?", clock.millis());
          db.update(
              "INSERT INTO session (hash, kind, key_id, proof, expires_at) VALUES (?, ?, ?, ?, ?)",
              hash(token, "id"),
              kind.name(),
              key.grant().caller().actor().keyId(),
              hash(token, key.hash()),
              clock.millis() + LIFETIME.toMillis());
        });
    return token;
  }

  private Optional<KeyAuthenticator.ValidKey> keyOf(Kind kind, String token) {
    return db.sql(
            "SELECT key_id, proof FROM session WHERE hash = ? AND kind = ? AND expires_at > ?")
        .params(hash(token, "id"), kind.name(), clock.millis())
        .query((row, n) -> new Row(row.getString(1), row.getString(2)))
        .optional()
        .flatMap(
            row -> keys.withId(row.keyId).filter(key -> row.proof.equals(hash(token, key.hash()))));
  }

  private static String hash(String token, String purpose) {
    return Sha256.hex((purpose + '\0' + token).getBytes(UTF_8));
  }
}
