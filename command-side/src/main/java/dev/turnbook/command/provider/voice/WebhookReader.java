package dev.turnbook.command.provider.voice;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.command.provider.integration.Credentials;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.voicecall.RetellCall;
import dev.turnbook.reader.voicecall.VapiCall;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.JsonNode;

/**
 * How one provider's webhook is read.
 *
 * @param maxMib the largest body that is acknowledged
 * @param readers for each type of delivery that is stored
 * @param needAnswers the types of delivery that a live call waits on, for the user's server to act
 */
record WebhookReader(
    Authentication authentication,
    int maxMib,
    List<String> typePath,
    Map<String, Function<JsonNode, List<ReceivedSpan>>> readers,
    Set<String> needAnswers) {
  /** Room for about three hours of audio at 128 kbit/s, in base64. */
  private static final int MAX_AUDIO_MIB = 256;

  private static final int MAX_MIB = BodyLimit.STANDARD.bytes() >> 20;

  interface Authentication {
    SignatureCheck begin(HttpHeaders headers, Instant now);
  }

  /** Empty for a provider that sends no webhooks. */
  static Optional<WebhookReader> of(Integration integration) {
    Credentials secrets = integration.credentials();
    return switch (integration.type()) {
      case LANGFUSE, LANGSMITH, OPENAI, ANTHROPIC -> Optional.empty();
      case ELEVENLABS -> Optional.of(elevenLabs(requireNonNull(secrets.webhookSecret())));
      case VAPI -> Optional.of(vapi(requireNonNull(secrets.webhookSecret())));
      case RETELL -> Optional.of(retell(requireNonNull(secrets.apiKey())));
    };
  }

  private static WebhookReader elevenLabs(String secret) {
    return new WebhookReader(
        (headers, now) -> WebhookSignatures.elevenLabs(secret, headers, now),
        MAX_AUDIO_MIB,
        List.of("type"),
        Map.of(
            "post_call_transcription_otel", body -> ElevenLabsSpans.ofExport(body.path("data")),
            "post_call_transcription", body -> ElevenLabsSpans.ofTranscript(body.path("data"))),
        Set.of());
  }

  private static WebhookReader vapi(String secret) {
    return new WebhookReader(
        (headers, now) -> WebhookSignatures.vapi(secret, headers, now),
        MAX_MIB,
        List.of("message", "type"),
        Map.of("end-of-call-report", body -> VapiCall.spans(body.path("message"))),
        Set.of(
            "assistant-request",
            "tool-calls",
            "function-call",
            "transfer-destination-request",
            "handoff-destination-request",
            "knowledge-base-request",
            "phone-call-control",
            "voice-request",
            "call.endpointing.request",
            "campaign.predial"));
  }

  private static WebhookReader retell(String apiKey) {
    Function<JsonNode, List<ReceivedSpan>> call = body -> RetellCall.spans(body.path("call"));
    return new WebhookReader(
        (headers, now) -> WebhookSignatures.retell(apiKey, headers, now),
        MAX_MIB,
        List.of("event"),
        Map.of("call_ended", call, "call_analyzed", call),
        Set.of("call_inbound", "chat_inbound"));
  }
}
