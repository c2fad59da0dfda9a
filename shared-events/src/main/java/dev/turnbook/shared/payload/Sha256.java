package dev.turnbook.shared.payload;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The hash behind payload references and the event chain. */
public final class Sha256 {
  /** Cloning it is quicker than asking the providers each time. */
  private static final MessageDigest EMPTY = lookUp();

  private Sha256() {}

  /** Hashes the parts, one after the other. */
  public static byte[] of(byte[]... parts) {
    MessageDigest digest = start();
    for (byte[] part : parts) {
      digest.update(part);
    }
    return digest.digest();
  }

  /** For bytes that come a few at a time. */
  public static MessageDigest start() {
    try {
      return (MessageDigest) EMPTY.clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError("The JDK's digests can be cloned", e);
    }
  }

  private static MessageDigest lookUp() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }

  public static String hex(byte[]... parts) {
    return HexFormat.of().formatHex(of(parts));
  }
}
