package dev.turnbook.application.audit;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.shared.failure.OperatorError;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * The statement of two signing keys that the new one succeeds the old one. Both sign it, so whoever
 * trusts either key can follow it to the other.
 *
 * @param events how many events the latest checkpoint covered; the old key counts for no more
 * @param digest of those events, so that the old key cannot vouch for other events in their place
 */
public record KeyHandover(
    String format,
    String oldKey,
    String newKey,
    long events,
    String digest,
    String madeAt,
    String oldSignature,
    String newSignature) {
  private static final String FORMAT = "turnbook-handover-1";

  /** Signs and stores the handover of a rotation, in the caller's transaction. */
  public static KeyHandover store(
      SqlDatabase database, SecretKey current, SecretKey next, Instant now) {
    SigningKey oldKey = SigningKey.of(current);
    SigningKey newKey = SigningKey.of(next);
    StoredCheckpoints checkpoints = new StoredCheckpoints(JdbcClient.create(database));
    SigningKeyHistory history = checkpoints.keyHistory(oldKey.publicKey());
    if (history.isRetired(newKey.publicKey())) {
      throw new OperatorError("The database has had that secret key before. Choose a new one.");
    }
    LogDigest covered = history.digestToExtend(checkpoints.latest().orElse(null));
    KeyHandover handover = sign(oldKey, newKey, covered, now);
    new StoredSettings(database).put(SigningKeyHistory.SETTING, history.jsonWith(handover));
    return handover;
  }

  static KeyHandover sign(SigningKey oldKey, SigningKey newKey, LogDigest covered, Instant time) {
    BiFunction<String, String, KeyHandover> withSignatures =
        (oldSignature, newSignature) ->
            new KeyHandover(
                FORMAT,
                oldKey.publicKey(),
                newKey.publicKey(),
                covered.events(),
                covered.digest(),
                time.truncatedTo(ChronoUnit.SECONDS).toString(),
                oldSignature,
                newSignature);
    String statement = withSignatures.apply("", "").statement();
    return withSignatures.apply(oldKey.sign(statement), newKey.sign(statement));
  }

  public String describe() {
    return "The signing key %s handed over to %s at %s, and counts only for the first %s."
        .formatted(
            SigningKey.fingerprint(oldKey),
            SigningKey.fingerprint(newKey),
            Terminal.inert(madeAt),
            Terminal.count(events, "event"));
  }

  boolean hasValidSignatures() {
    return FORMAT.equals(format)
        && Stream.of(oldKey, newKey, digest, madeAt, oldSignature, newSignature)
            .allMatch(Objects::nonNull)
        && SigningKey.verifies(oldKey, statement(), oldSignature)
        && SigningKey.verifies(newKey, statement(), newSignature);
  }

  private String statement() {
    return String.join("\n", format, oldKey, newKey, Long.toString(events), digest, madeAt) + '\n';
  }
}
