package dev.turnbook.infra.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.infra.keys.Keys;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.payload.Sha256;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/**
 * Keeps sessions and one-time links. Only hashes of their tokens are stored, and each ends when its
 * key is revoked or replaced.
 */
@Component
public class Sessions {
  public static final Duration LIFETIME = Duration.ofHours(12);

  private final JdbcClient sql;
  private final TransactionOperations transactions;
  private final Keys keys;
  private final Clock clock;

  private enum Kind {
    SESSION,
    LINK
  }

  private record Row(String keyId, String proof) {}

  Sessions(JdbcClient sql, TransactionOperations transactions, Keys keys, Clock clock) {
    this.sql = sql;
    this.transactions = transactions;
    this.keys = keys;
    this.clock = clock;
  }

  /** Returns the token of a new session. */
  public String signIn(String key) {
    return open(Kind.SESSION, reader(key));
  }

  /** Returns a token that {@link #redeem} takes once. */
  public String link(String key) {
    return open(Kind.LINK, reader(key));
  }

  public String redeem(String link) {
    return requireNonNull(
        transactions.execute(
            status -> {
              Keys.Live key =
                  keyOf(Kind.LINK, link)
                      .filter(found -> end(link))
                      .orElseThrow(
                          () ->
                              new Refusal(
                                  Refusal.Reason.NO_KEY,
                                  "This link was used already, or is too old. Sign in with a key."));
              return open(Kind.SESSION, key);
            }));
  }

  public Optional<Visit> find(String token) {
    return keyOf(Kind.SESSION, token).map(key -> new Visit(key.grant(), hash(token, "csrf")));
  }

  /** Says whether there was such a session or link. */
  public boolean end(String token) {
    return requireNonNull(
        transactions.execute(
            status ->
                sql.sql("DELETE FROM session WHERE hash = ?").param(hash(token, "id")).update()
                    > 0));
  }

  private Keys.Live reader(String key) {
    Keys.Live found =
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

  private String open(Kind kind, Keys.Live key) {
    String token = Keys.random().substring("tb_".length());
    transactions.executeWithoutResult(
        status -> {
          sql.sql("DELETE FROM session WHERE expires_at <= ?").param(clock.millis()).update();
          sql.sql(
                  "INSERT INTO session (hash, kind, key_id, proof, expires_at) VALUES (?, ?, ?, ?, ?)")
              .params(
                  hash(token, "id"),
                  kind.name(),
                  key.grant().caller().actor().keyId(),
                  hash(token, key.hash()),
                  clock.millis() + LIFETIME.toMillis())
              .update();
        });
    return token;
  }

  private Optional<Keys.Live> keyOf(Kind kind, String token) {
    return sql.sql(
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
