package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.fuzz.Target;
import dev.turnbook.shared.failure.Refusal;
import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.http.HttpHeaders;

/** A webhook's headers and body, a line each. Nothing passes without the secret. */
public final class SignaturesTarget implements Target {
  private static final Instant NOW = Instant.ofEpochSecond(1_798_700_000L);
  private static final List<String> HEADERS =
      List.of("ElevenLabs-Signature", "X-Retell-Signature", "X-Signature", "X-Timestamp");

  private static final String SECRET = "a secret that the fuzzer is never told";

  @Override
  public List<byte[]> seeds() {
    return Target.utf8(
        "t=1798700000,v0=#\nv=1798700000000,d=#\n#\n1798700000\n{\"a\":[1],\"message\":{\"type\":\"x\"}}"
            .replace("#", "aB".repeat(32)));
  }

  @Override
  public void check(byte[] input) {
    List<String> lines = new String(input, UTF_8).lines().toList();
    if (lines.size() <= HEADERS.size()) {
      return;
    }
    HttpHeaders headers = new HttpHeaders();
    for (int i = 0; i < HEADERS.size(); i++) {
      headers.add(HEADERS.get(i), lines.get(i));
    }
    headers.add(HttpHeaders.AUTHORIZATION, lines.get(0));
    byte[] body = lines.get(HEADERS.size()).getBytes(UTF_8);
    requireRefused(() -> WebhookSignatures.elevenLabs(SECRET, headers, NOW), body);
    requireRefused(() -> WebhookSignatures.retell(SECRET, headers, NOW), body);
    requireRefused(() -> WebhookSignatures.vapi(SECRET, headers, NOW), body);
    assertThat(
            DeliveryType.find(new ByteArrayInputStream(body), List.of("message", "type"))
                .orElse(""))
        .hasSizeLessThanOrEqualTo(body.length);
  }

  private static void requireRefused(Supplier<SignatureCheck> claim, byte[] body) {
    try {
      SignatureCheck proof = claim.get();
      proof.update(body, 0, body.length);
      proof.require();
    } catch (Refusal refusal) {
      assertThat(refusal.reason()).isEqualTo(Refusal.Reason.NO_KEY);
      return;
    }
    throw new AssertionError("Accepted without the secret");
  }
}
