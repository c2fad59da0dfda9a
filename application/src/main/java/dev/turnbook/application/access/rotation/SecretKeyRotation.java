package dev.turnbook.application.access.rotation;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.alerts.AlertUrlCipher;
import dev.turnbook.application.audit.Finding;
import dev.turnbook.application.audit.KeyHandover;
import dev.turnbook.application.database.Database;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.provider.integration.CredentialCipher;
import dev.turnbook.shared.failure.OperatorError;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Replaces the secret key of a database on which no node runs. The database changes in one
 * transaction, and the new key is in the operator's hands or in the key file before that commits,
 * so a kill at any moment loses nothing.
 */
public final class SecretKeyRotation {
  public static final String NEW_KEY_VARIABLE = "TURNBOOK_NEW_SECRET_KEY";

  private final Settings settings;
  private final DataFolder folder;
  private final SqlDatabase database;
  private final JdbcClient sql;
  private final StoredSettings stored;

  public SecretKeyRotation(Settings settings, DataFolder folder, SqlDatabase database) {
    this.settings = settings;
    this.folder = folder;
    this.database = database;
    sql = JdbcClient.create(database);
    stored = new StoredSettings(database);
  }

  /**
   * Returns the handover between the signing keys, or empty if the database has the new key
   * already.
   *
   * @param newKey absent to make one, which needs the key to be kept in the data folder
   */
  public Optional<KeyHandover> run(@Nullable String newKey, Instant now) {
    requireUsable(newKey);
    if (newKey != null && SecretKey.fits(newKey, stored)) {
      finish(newKey);
      return Optional.empty();
    }
    String newText = Objects.requireNonNullElseGet(newKey, KeyAuthenticator::random);
    SecretKey current = SecretKey.of(settings, folder, stored);
    SecretKey next = current.successor(newText, carriedPurposes());
    KeyHandover handover = new Database(database).transact(() -> replace(current, next, now));
    finish(newText);
    return Optional.of(handover);
  }

  private void requireUsable(@Nullable String newKey) {
    if (stored.get(StoredSettings.SECRET_KEY_FINGERPRINT).isEmpty()) {
      throw new OperatorError("No server has run on this database. Check the settings.");
    }
    stored.requireNoUnfinishedMigration();
    if (newKey != null) {
      SecretKey.requireLength(NEW_KEY_VARIABLE, newKey);
      if (newKey.lines().count() > 1) {
        throw new OperatorError(NEW_KEY_VARIABLE + " must be one line.");
      }
    } else if (settings.secretKey() != null) {
      throw new OperatorError(
          "The secret key comes from TURNBOOK_SECRET_KEY, so give its successor in %s. Make one with: openssl rand -hex 32"
              .formatted(NEW_KEY_VARIABLE));
    }
  }

  /**
   * The derived keys that must outlive the secret key. Stored hashes cannot be made again without
   * their values, webhook receivers hold their secrets, and browsers hold the cookie.
   */
  private List<String> carriedPurposes() {
    List<String> purposes =
        new ArrayList<>(
            List.of(KeyPurposes.MASKING, KeyPurposes.ACCESS_LOG, KeyPurposes.COOKIE_NAME));
    purposes.addAll(
        sql.sql("SELECT id FROM subscription UNION ALL SELECT id FROM alert_rule")
            .query((row, n) -> KeyPurposes.webhookSecret(row.getString(1)))
            .list());
    return purposes;
  }

  private KeyHandover replace(SecretKey current, SecretKey next, Instant now) {
    current.replaceWith(next, stored);
    credentialCipher(current).resealAll(sql, credentialCipher(next));
    new AlertUrlCipher(current).resealAll(sql, new AlertUrlCipher(next));
    // An interrupted migration out of this database must not go on from rows of the old key.
    stored.put(StoredSettings.LAST_START, UUID.randomUUID().toString());
    KeyHandover handover;
    try {
      handover = KeyHandover.store(database, current, next, now);
    } catch (Finding.Broken broken) {
      throw new OperatorError(
          "The key was not rotated, since the record is broken: " + broken.finding(), broken);
    }
    if (settings.secretKey() == null) {
      current.writeWith(next, folder);
    }
    return handover;
  }

  /** Removes the old key from the key file, and its ciphertexts from the database's free space. */
  private void finish(String newText) {
    if (settings.secretKey() == null) {
      folder.write(SecretKey.FILE, newText);
    }
    // Should a reader hold this up, the server's next start scrubs again.
    database.scrub();
  }

  private static CredentialCipher credentialCipher(SecretKey key) {
    return new CredentialCipher(key.derive(KeyPurposes.CREDENTIALS));
  }
}
