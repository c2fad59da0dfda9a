package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ElevenLabsForm;
import dev.turnbook.reader.span.ElevenLabsTraces;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.voicecall.ElevenLabsCall;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.ExternalIds;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;

/** Makes spans of what ElevenLabs sends about one voice call, and refuses those of any other. */
final class ElevenLabsSpans {
  private ElevenLabsSpans() {}

  /** From an object with {@code conversation_id} and {@code otlp_traces}. */
  static List<ReceivedSpan> ofExport(JsonNode conversation) {
    String callId = callId(conversation);
    if (!conversation.path("otlp_traces").isObject()) {
      throw Refusal.invalid("otlp_traces must be an OTLP request");
    }
    return ElevenLabsTraces.stamped(
        withStableIds(read(conversation.path("otlp_traces"), callId)),
        callId,
        ElevenLabsForm.EXPORT,
        OptionalLong.empty());
  }

  static List<ReceivedSpan> ofTranscript(JsonNode conversation) {
    String callId = callId(conversation);
    return ElevenLabsTraces.stamped(
        ElevenLabsCall.spans(conversation, ElevenLabsTraces.traceId(callId)),
        callId,
        ElevenLabsForm.TRANSCRIPT,
        OptionalLong.empty());
  }

  static List<ReceivedSpan> read(JsonNode otlp, String callId) {
    List<ReceivedSpan> spans = Exports.spans(OtlpEncoding.JSON, Json.OWN.writeValueAsBytes(otlp));
    if (!ChatNames.split(Spans.distinct(spans)).keySet().stream().allMatch(callId::equals)) {
      throw Refusal.invalid("The spans belong to another conversation");
    }
    return spans;
  }

  private static String callId(JsonNode conversation) {
    return ExternalIds.require(
        "conversation_id", conversation.path("conversation_id").stringValue(""));
  }

  /** Names each span by its place in the export, so that a repeat adds nothing to the event log. */
  private static List<ReceivedSpan> withStableIds(List<ReceivedSpan> spans) {
    Map<ByteString, ByteString> ids = new HashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (ReceivedSpan span : spans) {
      String place =
          span.name()
              + ' '
              + span.otlp().getStartTimeUnixNano()
              + ' '
              + SpanMetadata.nameOrId(span.attributes().get("elevenlabs.turn.index"));
      if (span.hasValidIds()) {
        ids.computeIfAbsent(
            span.otlp().getSpanId(),
            sent ->
                ByteString.copyFrom(
                    Sha256.of((place + ' ' + uses.merge(place, 1, Integer::sum)).getBytes(UTF_8)),
                    0,
                    8));
      }
    }
    return spans.stream().map(span -> renamed(span, ids)).toList();
  }

  private static ReceivedSpan renamed(ReceivedSpan span, Map<ByteString, ByteString> ids) {
    Span sent = span.otlp();
    return new ReceivedSpan(
        span.origin(),
        sent.toBuilder()
            .setSpanId(ids.getOrDefault(sent.getSpanId(), sent.getSpanId()))
            .setParentSpanId(ids.getOrDefault(sent.getParentSpanId(), sent.getParentSpanId()))
            .build());
  }
}
