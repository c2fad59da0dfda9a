package dev.turnbook.shared.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** HMAC-SHA256 of a workspace's text. The same text hashes differently in another workspace. */
public final class KeyedHash {
  private static final String ALGORITHM = "HmacSHA256";

  private final SecretKeySpec key;

  public KeyedHash(byte[] key) {
    this.key = new SecretKeySpec(key, ALGORITHM);
  }

  public byte[] of(String workspace, String text) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(key);
      return mac.doFinal((workspace + '\0' + text).getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new AssertionError("Every JVM has " + ALGORITHM, e);
    }
  }
}
