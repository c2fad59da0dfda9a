package dev.turnbook.reader.voicecall;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Writes a voice call as one trace: a root, and below it a span for each entry of the transcript.
 */
final class VoiceCallSpans {
  private static final String CHAT_ID = "gen_ai.conversation.id";

  private final VoiceCall voiceCall;
  private final ByteString traceId;

  private VoiceCallSpans(VoiceCall voiceCall, @Nullable String traceId) {
    this.voiceCall = voiceCall;
    this.traceId = traceId == null ? id("trace", 16) : ByteString.fromHex(traceId);
  }

  static List<ReceivedSpan> of(VoiceCall voiceCall, @Nullable String traceId) {
    var request = ExportTraceServiceRequest.newBuilder();
    ResourceSpans.Builder resource = request.addResourceSpansBuilder();
    resource
        .getResourceBuilder()
        .addAllAttributes(
            new AttributeCollector()
                .text("service.name", voiceCall.source())
                .text("turnbook.source", voiceCall.source())
                .integer("turnbook.edition", (long) voiceCall.edition())
                .pairs());
    ScopeSpans.Builder scope = resource.addScopeSpansBuilder();
    scope.getScopeBuilder().setName("turnbook.call");
    scope.addAllSpans(new VoiceCallSpans(voiceCall, traceId).spans());
    return Spans.of(request.build());
  }

  private List<Span> spans() {
    ByteString rootId = id("root", 8);
    List<Span> spans = new ArrayList<>();
    long clock = voiceCall.startMs();
    Long silentSince = null;
    for (VoiceCall.Entry entry : voiceCall.entries()) {
      Long began = entry.startMs();
      long start = requireNonNullElse(began, clock);
      clock = Math.max(start, requireNonNullElse(entry.endMs(), start));
      Span.Builder span =
          span(id("entry " + spans.size(), 8), start, clock).setParentSpanId(rootId);
      AttributeCollector facts =
          new AttributeCollector().integer(VoiceCallKeys.POSITION, (long) spans.size());
      if (entry instanceof VoiceCall.Line line) {
        span.setName(line.byUser() ? "user" : "agent").addAllAttributes(line.facts().pairs());
        facts.text(
            line.byUser() ? VoiceCallKeys.USER_TEXT : VoiceCallKeys.AGENT_TEXT, line.words());
        if (!line.byUser() && silentSince != null && began != null && began >= silentSince) {
          facts.integer(VoiceCallKeys.FIRST_AUDIO_MS, began - silentSince);
        }
        silentSince = line.byUser() ? line.endMs() : null;
      } else if (entry instanceof VoiceCall.Tool tool) {
        describe(tool, span, facts);
      } else if (entry instanceof VoiceCall.Note note) {
        span.setName("note");
        facts.json(VoiceCallKeys.PREFIX + "note", note.content());
      }
      spans.add(span.addAllAttributes(facts.pairs()).build());
    }
    spans.add(
        0,
        root(
            span(
                rootId,
                voiceCall.startMs(),
                Math.max(clock, requireNonNullElse(voiceCall.endMs(), clock)))));
    return spans;
  }

  private Span root(Span.Builder root) {
    root.setName("call")
        .addAllAttributes(voiceCall.facts().pairs())
        .addAllAttributes(new AttributeCollector().text(VoiceCallKeys.ID, voiceCall.id()).pairs());
    if (voiceCall.error() != null) {
      root.getStatusBuilder()
          .setCode(Status.StatusCode.STATUS_CODE_ERROR)
          .setMessage(voiceCall.error());
    }
    for (VoiceCall.Verdict verdict : voiceCall.verdicts()) {
      AttributeCollector score = evaluation(verdict);
      if (!score.pairs().isEmpty()) {
        root.addEventsBuilder()
            .setName("gen_ai.evaluation.result")
            .setTimeUnixNano(root.getEndTimeUnixNano())
            .addAllAttributes(score.pairs());
      }
    }
    return root.build();
  }

  /** A verdict as an evaluation's attributes. Empty where the platform gave no result. */
  static AttributeCollector evaluation(VoiceCall.Verdict verdict) {
    AttributeCollector score = score(verdict.value());
    return score.pairs().isEmpty()
        ? score
        : score
            .text("gen_ai.evaluation.name", verdict.name())
            .text("gen_ai.evaluation.explanation", verdict.explanation());
  }

  /** Success counts as 1 and failure as 0. Vapi sends numbers and truth values as text. */
  private static AttributeCollector score(JsonNode verdict) {
    String word = verdict.isBoolean() ? verdict.asString() : LenientJson.text(verdict);
    Double number = LenientJson.signed(word == null ? verdict : JsonText.decode(word).value());
    if (word == null || number != null) {
      return new AttributeCollector().number("gen_ai.evaluation.score.value", number);
    }
    Double value =
        switch (word) {
          case "true", "success" -> 1.0;
          case "false", "failure" -> 0.0;
          default -> null;
        };
    return new AttributeCollector()
        .number("gen_ai.evaluation.score.value", value)
        .text("gen_ai.evaluation.score.label", word);
  }

  private static void describe(VoiceCall.Tool tool, Span.Builder span, AttributeCollector facts) {
    span.setName("execute_tool");
    facts
        .text("gen_ai.operation.name", "execute_tool")
        .text("gen_ai.tool.name", requireNonNullElse(tool.name(), "tool"))
        .text("gen_ai.tool.call.id", tool.id())
        .json("gen_ai.tool.call.arguments", tool.arguments());
    VoiceCall.Result result = tool.result();
    if (result != null) {
      facts.json("gen_ai.tool.call.result", result.value());
      if (result.failed()) {
        span.getStatusBuilder()
            .setCode(Status.StatusCode.STATUS_CODE_ERROR)
            .setMessage(requireNonNullElse(LenientJson.text(result.value()), ""));
      }
    }
  }

  private Span.Builder span(ByteString id, long startMs, long endMs) {
    return Span.newBuilder()
        .setTraceId(traceId)
        .setSpanId(id)
        .setStartTimeUnixNano(TimeUnit.MILLISECONDS.toNanos(startMs))
        .setEndTimeUnixNano(TimeUnit.MILLISECONDS.toNanos(endMs))
        .addAllAttributes(new AttributeCollector().text(CHAT_ID, voiceCall.id()).pairs());
  }

  private ByteString id(String spanKey, int size) {
    UUID digest =
        UUID.nameUUIDFromBytes(
            String.join("\n", voiceCall.source(), spanKey, voiceCall.id()).getBytes(UTF_8));
    return ByteString.copyFrom(
        ByteBuffer.allocate(16)
            .putLong(digest.getMostSignificantBits())
            .putLong(digest.getLeastSignificantBits())
            .array(),
        0,
        size);
  }
}
