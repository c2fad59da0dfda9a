package dev.turnbook.reader.span;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.turnbook.shared.payload.Sha256;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Keeps all that ElevenLabs says about a voice call in one trace. Its plain transcript has no trace
 * id, so every form gets a trace id made from ElevenLabs' conversation id.
 */
public final class ElevenLabsTraces {
  static final String VOICE_CALL_ID = "elevenlabs.conversation_id";
  private static final String SENT_TRACE_ID = "elevenlabs.trace_id";

  private ElevenLabsTraces() {}

  /**
   * All the spans, with ElevenLabs' moved to their voice calls' traces. Empty if none is
   * ElevenLabs'.
   */
  public static Optional<List<ReceivedSpan>> gathered(List<ReceivedSpan> spans) {
    return spans.stream().noneMatch(ElevenLabsTraces::isOfVoiceCall)
        ? Optional.empty()
        : Optional.of(
            spans.stream()
                .map(span -> isOfVoiceCall(span) && span.hasValidIds() ? moved(span) : span)
                .toList());
  }

  public static String traceId(String voiceCallId) {
    return Sha256.hex(voiceCallId.getBytes(UTF_8)).substring(0, 32);
  }

  /** Puts the voice call's id, the form and any edition on the spans' resources. */
  public static List<ReceivedSpan> stamped(
      List<ReceivedSpan> spans, String voiceCallId, ElevenLabsForm form, OptionalLong edition) {
    Map<String, AnyValue> stamps = new LinkedHashMap<>();
    stamps.put(VOICE_CALL_ID, text(voiceCallId));
    stamps.put(Editions.SOURCE, text(form.source()));
    edition.ifPresent(
        number -> stamps.put(Editions.EDITION, AnyValue.newBuilder().setIntValue(number).build()));
    Map<SpanOrigin, SpanOrigin> origins = new HashMap<>();
    return spans.stream()
        .map(
            span ->
                new ReceivedSpan(
                    origins.computeIfAbsent(span.origin(), origin -> with(origin, stamps)),
                    span.otlp()))
        .toList();
  }

  static boolean isOfVoiceCall(ReceivedSpan span) {
    return span.origin().voiceCallId() != null
        && (span.name().startsWith("elevenlabs.")
            || ElevenLabsForm.of(span) == ElevenLabsForm.TRANSCRIPT);
  }

  private static ReceivedSpan moved(ReceivedSpan span) {
    String traceId = traceId(requireNonNull(span.origin().voiceCallId()));
    if (traceId.equals(span.traceId())) {
      return span;
    }
    return new ReceivedSpan(
        span.origin(),
        span.otlp().toBuilder()
            .setTraceId(ByteString.fromHex(traceId))
            .addAttributes(pair(SENT_TRACE_ID, text(span.traceId())))
            .build());
  }

  private static SpanOrigin with(SpanOrigin origin, Map<String, AnyValue> stamps) {
    Map<String, AnyValue> attributes = origin.resourceAttributes().under("");
    attributes.putAll(stamps);
    ResourceSpans.Builder resource = origin.resource().toBuilder();
    resource.getResourceBuilder().clearAttributes();
    attributes.forEach(
        (key, value) -> resource.getResourceBuilder().addAttributes(pair(key, value)));
    return new SpanOrigin(resource.build(), origin.scope());
  }

  private static KeyValue pair(String key, AnyValue value) {
    return KeyValue.newBuilder().setKey(key).setValue(value).build();
  }

  private static AnyValue text(String value) {
    return AnyValue.newBuilder().setStringValue(value).build();
  }
}
