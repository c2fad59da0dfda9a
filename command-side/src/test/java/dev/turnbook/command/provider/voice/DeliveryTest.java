package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.http.HttpHeaders;

class DeliveryTest {
  private static final Instant SIGNED = Instant.ofEpochSecond(1_798_700_000);
  private final Semaphore shared = new Semaphore(1 << 20);

  @Test
  void theExampleSignaturesFitTheirBodiesAlone() {
    HttpHeaders headers = new HttpHeaders();
    headers.add(
        "ElevenLabs-Signature",
        "t=1798700000,v0=9b0cd88c1e313715adc5c9d4b025cfb223a523a179cc81d965e5741e8829acdf");
    headers.add(
        "X-Retell-Signature",
        "v=1798700000000,d=5FC441744C57A0A33B1E3C8C28FF8CD8DFF93541C1FB330D5CEE1A1E9F152C7D");
    Map<String, Supplier<SignatureCheck>> examples =
        Map.of(
            "{\"type\":\"post_call_audio\"}",
                () -> WebhookSignatures.elevenLabs("example-secret", headers, SIGNED),
            "{\"event\":\"call_ended\"}",
                () -> WebhookSignatures.retell("example-key", headers, SIGNED));

    examples.forEach(
        (body, proof) -> {
          assertThat(verified(body, proof.get()).bytes()).asString(UTF_8).isEqualTo(body);
          assertThatThrownBy(() -> verified(body + ' ', proof.get()))
              .hasMessageContaining("does not fit");
        });
  }

  @Test
  void largeBodiesShareTheirMemoryAndCannotCrowdOutSmallOnes() {
    String large = "x".repeat(1 << 20);
    try (SignedBodyStream first = verified(large, SignatureCheck.GIVEN)) {
      assertThatThrownBy(verified(large, SignatureCheck.GIVEN)::bytes)
          .hasMessageContaining("try again");
      assertThat(verified("small", SignatureCheck.GIVEN).bytes()).hasSize(5);
      assertThat(first.bytes()).hasSize(1 << 20);
    }
    assertThat(shared.availablePermits()).isEqualTo(1 << 20);
  }

  @Test
  void aBodyOfNoStatedLengthEndsAtTheLimit() {
    assertThatThrownBy(() -> verified("x".repeat((2 << 20) + 1), SignatureCheck.GIVEN))
        .hasMessageContaining("2 MiB");
  }

  private SignedBodyStream verified(String body, SignatureCheck proof) {
    SignedBodyStream stream =
        new SignedBodyStream(new ByteArrayInputStream(body.getBytes(UTF_8)), proof, 2, shared);
    stream.verify();
    return stream;
  }
}
