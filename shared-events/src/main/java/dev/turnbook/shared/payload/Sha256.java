package dev.turnbook.shared.payload;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hash behind payload references and the event chain. */
public final class Sha256 {

  private Sha256() {}

  /** Hashes the arrays as if they were one. */
  public static byte[] of(byte[]... chunks) {
    MessageDigest digest = start();
    for (byte[] chunk : chunks) {
      digest.update(chunk);
    }
    return digest.digest();
  }

  /** For bytes that come a few at a time. */
  public static MessageDigest start() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }

  public static String hex(byte[]... chunks) {
    return HexFormat.of().formatHex(of(chunks));
  }
}
