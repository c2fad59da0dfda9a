package dev.turnbook.application.sync;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.turnbook.application.access.keys.KeyPurposes;
import dev.turnbook.application.access.keys.SecretKey;
import java.util.Base64;
import org.springframework.stereotype.Component;

/** Signs as Standard Webhooks does. Secrets are derived from the server's, so none is stored. */
@Component
public record WebhookSigner(SecretKey secretKey) {

  public String secret(String receiverId) {
    return "whsec_" + Base64.getEncoder().encodeToString(key(receiverId));
  }

  String sign(String receiverId, Webhook webhook, long epochSecond) {
    String signed = webhook.id() + '.' + epochSecond + '.' + webhook.body();
    byte[] mac = Hashing.hmacSha256(key(receiverId)).hashString(signed, UTF_8).asBytes();
    return "v1," + Base64.getEncoder().encodeToString(mac);
  }

  private byte[] key(String receiverId) {
    return secretKey.derive(KeyPurposes.webhookSecret(receiverId));
  }
}
