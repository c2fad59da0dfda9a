package dev.turnbook.application.access.keys;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.SecretCipher;
import dev.turnbook.shared.payload.Sha256;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.type.TypeReference;

/**
 * The key that lives outside the database: {@code TURNBOOK_SECRET_KEY}, else a file. The database
 * holds its fingerprint, and the derived keys that it took over from earlier secret keys,
 * encrypted.
 */
public final class SecretKey {
  /** Holds one key, or during a rotation the old and the new key on a line each. */
  public static final String FILE = "secret-key";

  private static final String CARRIED_KEYS = "carried-keys";
  private static final int MIN_LENGTH = 16;

  private final String text;
  private final Map<String, byte[]> carriedByPurpose;

  private SecretKey(String text, Map<String, byte[]> carriedByPurpose) {
    this.text = text;
    this.carriedByPurpose = carriedByPurpose;
  }

  /** Finds or makes the key, and refuses any but the database's own. */
  public static SecretKey of(Settings settings, DataFolder folder, StoredSettings stored) {
    String configured = settings.secretKey();
    if (configured != null) {
      requireLength("TURNBOOK_SECRET_KEY", configured);
      return choose(List.of(configured), stored);
    }
    if (stored.get(StoredSettings.SECRET_KEY_FINGERPRINT).isEmpty()) {
      folder.keep(FILE, KeyAuthenticator.random());
    }
    List<String> inFile = folder.read(FILE).orElse("").lines().toList();
    SecretKey key = choose(inFile, stored);
    if (inFile.size() > 1) {
      // A rotation was interrupted, and the database has told which key counts.
      folder.write(FILE, key.text);
    }
    return key;
  }

  public static void requireLength(String variable, String text) {
    if (text.length() < MIN_LENGTH) {
      throw new OperatorError(
          "%s must have at least %d characters. Make one with: openssl rand -hex 32"
              .formatted(variable, MIN_LENGTH));
    }
  }

  /** Whether the text is the database's secret key now. */
  public static boolean fits(String text, StoredSettings stored) {
    return stored.get(StoredSettings.SECRET_KEY_FINGERPRINT).equals(Optional.of(fingerprint(text)));
  }

  /**
   * 32 bytes for one purpose, which say nothing of those for another. A rotation changes them,
   * unless {@code SecretKeyRotation} carries the purpose over.
   */
  public byte[] derive(String purpose) {
    byte[] carried = carriedByPurpose.get(purpose);
    return carried != null ? carried.clone() : derive(text, purpose);
  }

  /** A key of the new text, which derives the same bytes as this key for the given purposes. */
  public SecretKey successor(String newText, Collection<String> carriedPurposes) {
    return new SecretKey(
        newText, carriedPurposes.stream().collect(toMap(purpose -> purpose, this::derive)));
  }

  /** Writes both keys to the file, so that it fits the database before and after a rotation. */
  public void writeWith(SecretKey successor, DataFolder folder) {
    folder.write(FILE, text + '\n' + successor.text);
  }

  /** Makes the successor the database's key, in the caller's transaction. */
  public void replaceWith(SecretKey successor, StoredSettings stored) {
    if (!stored.replace(
        StoredSettings.SECRET_KEY_FINGERPRINT, fingerprint(text), fingerprint(successor.text))) {
      throw wrongKey();
    }
    stored.put(
        CARRIED_KEYS,
        carriedKeysCipher(successor.text)
            .seal(CARRIED_KEYS, Json.OWN.writeValueAsBytes(successor.carriedByPurpose)));
  }

  void requireCurrent(StoredSettings stored) {
    if (!fits(text, stored)) {
      throw wrongKey();
    }
  }

  private static SecretKey choose(List<String> candidates, StoredSettings stored) {
    for (String text : candidates) {
      String fingerprint = fingerprint(text);
      if (stored.keep(StoredSettings.SECRET_KEY_FINGERPRINT, fingerprint).equals(fingerprint)) {
        return new SecretKey(text, carriedKeys(text, stored));
      }
    }
    throw wrongKey();
  }

  private static Map<String, byte[]> carriedKeys(String text, StoredSettings stored) {
    return stored
        .get(CARRIED_KEYS)
        .map(encrypted -> carriedKeysCipher(text).open(CARRIED_KEYS, encrypted))
        .map(json -> Json.OWN.readValue(json, new TypeReference<Map<String, byte[]>>() {}))
        .orElse(Map.of());
  }

  private static SecretCipher carriedKeysCipher(String text) {
    return new SecretCipher(derive(text, CARRIED_KEYS));
  }

  private static String fingerprint(String text) {
    return HexFormat.of().formatHex(derive(text, "fingerprint"));
  }

  private static byte[] derive(String text, String purpose) {
    return Sha256.of((purpose + '\0').getBytes(UTF_8), text.getBytes(UTF_8));
  }

  private static OperatorError wrongKey() {
    return new OperatorError(
        "The database has another secret key: the one it was first used with, or last rotated to. Set TURNBOOK_SECRET_KEY to that key; a node that made its own keeps it in the file %s of its data folder."
            .formatted(FILE));
  }
}
