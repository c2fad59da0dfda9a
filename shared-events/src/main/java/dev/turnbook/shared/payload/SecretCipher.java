package dev.turnbook.shared.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts small secrets with AES-GCM, as the hex of the nonce and the ciphertext. A secret opens
 * only for the owner that it was sealed for, so it cannot be moved to another row.
 */
public final class SecretCipher {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final SecureRandom random = new SecureRandom();
  private final SecretKeySpec key;

  public SecretCipher(byte[] key) {
    this.key = new SecretKeySpec(key, "AES");
  }

  public String seal(String owner, byte[] secret) {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    byte[] sealed = run(Cipher.ENCRYPT_MODE, nonce, owner, secret);
    return HexFormat.of().formatHex(nonce) + HexFormat.of().formatHex(sealed);
  }

  public byte[] open(String owner, String sealed) {
    byte[] bytes = HexFormat.of().parseHex(sealed);
    return run(
        Cipher.DECRYPT_MODE,
        Arrays.copyOf(bytes, NONCE_BYTES),
        owner,
        Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length));
  }

  private byte[] run(int mode, byte[] nonce, String owner, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
      cipher.updateAAD(owner.getBytes(UTF_8));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Stored secrets do not fit their row or the secret key", e);
    }
  }
}
