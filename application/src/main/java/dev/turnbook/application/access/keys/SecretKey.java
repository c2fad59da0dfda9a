package dev.turnbook.application.access.keys;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.payload.Sha256;
import java.util.HexFormat;

/** The key that lives outside the database: {@code TURNBOOK_SECRET_KEY}, else a file. */
public final class SecretKey {
  public static final String FILE = "secret-key";

  private static final String FINGERPRINT = "secret-key-fingerprint";
  private static final int MIN_LENGTH = 16;

  private final byte[] key;

  private SecretKey(String key) {
    this.key = key.getBytes(UTF_8);
  }

  /** Finds or makes the key, and refuses another than the database was first used with. */
  public static SecretKey of(Settings settings, DataFolder folder, StoredSettings stored) {
    String configured = settings.secretKey();
    if (configured != null && configured.length() < MIN_LENGTH) {
      throw new OperatorError(
          "TURNBOOK_SECRET_KEY must have at least "
              + MIN_LENGTH
              + " characters. Make one with: openssl rand -hex 32");
    }
    String text = configured != null ? configured : folder.read(FILE).orElse(null);
    if (text == null && stored.get(FINGERPRINT).isEmpty()) {
      text = folder.keep(FILE, KeyAuthenticator.random());
    }
    SecretKey key = text == null ? null : new SecretKey(text);
    if (key == null || !stored.keep(FINGERPRINT, key.fingerprint()).equals(key.fingerprint())) {
      throw new OperatorError(
          "The database was first used with another secret key. Set TURNBOOK_SECRET_KEY to that key; a node that made its own keeps it in the file %s of its data folder."
              .formatted(FILE));
    }
    return key;
  }

  /** 32 bytes for one purpose, which say nothing of those for another. */
  public byte[] derive(String purpose) {
    return Sha256.of((purpose + '\0').getBytes(UTF_8), key);
  }

  private String fingerprint() {
    return HexFormat.of().formatHex(derive("fingerprint"));
  }
}
