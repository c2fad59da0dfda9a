package dev.turnbook.command.provider.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts credentials with AES-GCM, bound to their integration and the address they go to. */
public final class CredentialCipher {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private final SecureRandom random = new SecureRandom();
  private final SecretKeySpec key;

  public CredentialCipher(byte[] key) {
    this.key = new SecretKeySpec(key, "AES");
  }

  String seal(String owner, Credentials credentials) {
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    byte[] sealed = run(Cipher.ENCRYPT_MODE, nonce, owner, Json.OWN.writeValueAsBytes(credentials));
    return HexFormat.of().formatHex(nonce) + HexFormat.of().formatHex(sealed);
  }

  Credentials open(String owner, String sealed) {
    byte[] bytes = HexFormat.of().parseHex(sealed);
    return Json.OWN.readValue(
        run(
            Cipher.DECRYPT_MODE,
            Arrays.copyOf(bytes, NONCE_BYTES),
            owner,
            Arrays.copyOfRange(bytes, NONCE_BYTES, bytes.length)),
        Credentials.class);
  }

  private byte[] run(int mode, byte[] nonce, String owner, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
      cipher.updateAAD(owner.getBytes(UTF_8));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("An integration's stored credentials do not fit its row", e);
    }
  }
}
