package dev.turnbook.application.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.shared.payload.Sha256;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.spec.NamedParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.HexFormat;

/** An Ed25519 key. Public keys and signatures are written as hex. */
final class SigningKey {
  private static final String ALGORITHM = "Ed25519";

  /** What X.509 puts before the 32 bytes of an Ed25519 key. */
  private static final String X509_PREFIX = "302a300506032b6570032100";

  private final KeyPair pair;

  SigningKey(byte[] seed) {
    try {
      // Java 17 gives a seed's public key only by generating the pair from it.
      var generator = KeyPairGenerator.getInstance(ALGORITHM);
      generator.initialize(
          NamedParameterSpec.ED25519,
          new SecureRandom() {
            @Override
            public void nextBytes(byte[] bytes) {
              System.arraycopy(seed, 0, bytes, 0, bytes.length);
            }
          });
      pair = generator.generateKeyPair();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no Ed25519", e);
    }
  }

  static SigningKey of(SecretKey secretKey) {
    return new SigningKey(secretKey.derive("signing"));
  }

  /** A short name for a public key, for people to compare. */
  static String fingerprint(String publicKey) {
    return Sha256.hex(HexFormat.of().parseHex(publicKey)).substring(0, 32);
  }

  static boolean verifies(String publicKey, String text, String signature) {
    if (!publicKey.matches("[0-9a-f]{64}")) {
      return false;
    }
    try {
      var verifier = Signature.getInstance(ALGORITHM);
      verifier.initVerify(
          KeyFactory.getInstance(ALGORITHM)
              .generatePublic(
                  new X509EncodedKeySpec(HexFormat.of().parseHex(X509_PREFIX + publicKey))));
      verifier.update(text.getBytes(UTF_8));
      return verifier.verify(HexFormat.of().parseHex(signature));
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return false;
    }
  }

  String publicKey() {
    return HexFormat.of().formatHex(pair.getPublic().getEncoded()).substring(X509_PREFIX.length());
  }

  String sign(String text) {
    try {
      var signer = Signature.getInstance(ALGORITHM);
      signer.initSign(pair.getPrivate());
      signer.update(text.getBytes(UTF_8));
      return HexFormat.of().formatHex(signer.sign());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java has no Ed25519", e);
    }
  }
}
