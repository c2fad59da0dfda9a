package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.turnbook.shared.failure.Refusal;
import java.security.MessageDigest;
import java.util.HexFormat;

/** What a delivery's headers claim, checked against its body as that goes by. */
interface SignatureCheck {
  void update(byte[] bytes, int offset, int length);

  /** Refuses a delivery that the provider did not send. Call it once, after the whole body. */
  void require();

  /** For headers that settle the matter alone. */
  SignatureCheck GIVEN =
      new SignatureCheck() {
        @Override
        public void update(byte[] bytes, int offset, int length) {}

        @Override
        public void require() {}
      };

  /** An HMAC-SHA256 of the body with text before and after it. */
  static SignatureCheck hmac(String key, String before, String after, String hex) {
    Hasher mac = Hashing.hmacSha256(key.getBytes(UTF_8)).newHasher().putString(before, UTF_8);
    return new SignatureCheck() {
      @Override
      public void update(byte[] bytes, int offset, int length) {
        mac.putBytes(bytes, offset, length);
      }

      @Override
      public void require() {
        if (!MessageDigest.isEqual(
            mac.putString(after, UTF_8).hash().asBytes(), HexFormat.of().parseHex(hex))) {
          throw new Refusal(
              Refusal.Reason.NO_KEY,
              "The signature does not fit the body and this integration's secret");
        }
      }
    };
  }
}
