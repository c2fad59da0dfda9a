package dev.turnbook.reader.voicecall;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The {@code message} of Vapi's end-of-call report. */
public final class VapiCall {
  /**
   * A structured output up to this is taken for a rating. A larger one is extracted data, such as a
   * phone number, which would not be masked in a score.
   */
  private static final double MAX_RATING = 100;

  private VapiCall() {}

  /**
   * The voice call as one trace. Presigned links are left out: they expire, and differ in each
   * retry.
   */
  public static List<ReceivedSpan> spans(JsonNode message) {
    String id = LenientJson.callId(message.at("/call/id"), "message.call.id");
    JsonNode artifact = message.path("artifact");
    JsonNode analysis = message.path("analysis");
    JsonNode recording = artifact.path("recording");
    long start =
        LenientJson.firstTime(
            LenientJson.isoTime(message.path("startedAt")),
            LenientJson.whole(artifact.at("/messages/0/time")),
            LenientJson.isoTime(message.at("/call/createdAt")),
            LenientJson.whole(message.path("timestamp")));
    AttributeCollector facts =
        new AttributeCollector()
            .outcome(
                analysis.path("summary"),
                message.path("endedReason"),
                LenientJson.number(message.path("cost")),
                analysis)
            .json("gen_ai.agent.id", message.at("/call/assistantId"))
            .json("gen_ai.agent.name", message.at("/assistant/name"))
            .json(VoiceCallKeys.PREFIX + "customer", message.path("customer"))
            .json(VoiceCallKeys.PREFIX + "latency", artifact.path("performanceMetrics"))
            .json(VoiceCallKeys.PREFIX + "outputs", artifact.path("structuredOutputs"))
            .json(SpanMetadata.OBJECT, metadata(message))
            .recording("mono", recording.at("/mono/combinedUrl"), artifact.path("recordingUrl"))
            .recording("stereo", recording.path("stereoUrl"), artifact.path("stereoRecordingUrl"))
            .recording("user", recording.at("/mono/customerUrl"))
            .recording("assistant", recording.at("/mono/assistantUrl"));
    String reason = requireNonNullElse(LenientJson.text(message.path("endedReason")), "");
    List<VoiceCall.Entry> entries = entries(artifact.path("messages"), start);
    return VoiceCallSpans.of(
        new VoiceCall(
            "vapi",
            id,
            1,
            start,
            LenientJson.isoTime(message.path("endedAt")),
            reason.contains("error") || reason.contains("failed") ? reason : null,
            facts,
            entries.isEmpty()
                ? TranscriptEntries.ofText(artifact.path("transcript"), "AI")
                : entries,
            verdicts(analysis, artifact)),
        null);
  }

  /** The voice call's metadata, whose own values win over those of its assistant. */
  private static JsonNode metadata(JsonNode message) {
    ObjectNode all = JsonNodeFactory.instance.objectNode();
    for (String owner :
        List.of("/call/assistant", "/assistant", "/call/assistantOverrides", "/call")) {
      if (message.at(owner + "/metadata") instanceof ObjectNode values) {
        all.setAll(values);
      }
    }
    return all.isEmpty() ? message.at("/call/metadata") : all;
  }

  private static List<VoiceCall.Verdict> verdicts(JsonNode analysis, JsonNode artifact) {
    List<VoiceCall.Verdict> verdicts = new ArrayList<>();
    verdicts.add(
        new VoiceCall.Verdict("success_evaluation", analysis.path("successEvaluation"), null));
    for (Map.Entry<String, JsonNode> card : artifact.path("scorecards").properties()) {
      verdicts.add(verdict(card, card.getValue().path("scoreNormalized")));
    }
    for (Map.Entry<String, JsonNode> output : artifact.path("structuredOutputs").properties()) {
      JsonNode result = output.getValue().path("result");
      if (result.isBoolean() || Math.abs(result.doubleValue(Double.NaN)) <= MAX_RATING) {
        verdicts.add(verdict(output, result));
      }
    }
    return verdicts;
  }

  private static VoiceCall.Verdict verdict(Map.Entry<String, JsonNode> byId, JsonNode value) {
    String name = LenientJson.text(byId.getValue().path("name"));
    return new VoiceCall.Verdict(requireNonNullElse(name, byId.getKey()), value, null);
  }

  private static List<VoiceCall.Entry> entries(JsonNode messages, long origin) {
    TranscriptEntries entries = new TranscriptEntries();
    for (JsonNode item : LenientJson.list(messages)) {
      Long time = LenientJson.whole(item.path("time"));
      Long at = time != null ? time : LenientJson.after(origin, item.path("secondsFromStart"));
      String role = requireNonNullElse(LenientJson.text(item.path("role")), "");
      switch (role) {
        case "user", "bot", "assistant" ->
            entries.add(
                new VoiceCall.Line(
                    role.equals("user"),
                    LenientJson.text(item.path("message")),
                    at,
                    LenientJson.whole(item.path("endTime")),
                    new AttributeCollector()));
        case "tool_calls" -> {
          for (JsonNode tool : LenientJson.list(item.path("toolCalls"))) {
            entries.add(
                new VoiceCall.Tool(
                    LenientJson.text(tool.path("id")),
                    LenientJson.text(tool.at("/function/name")),
                    tool.at("/function/arguments"),
                    at,
                    null));
          }
        }
        case "tool_call_result" ->
            entries.answer(
                LenientJson.text(item.path("toolCallId")),
                LenientJson.text(item.path("name")),
                began -> new VoiceCall.Result(item.path("result"), false, at));
        default -> entries.add(new VoiceCall.Note(item, at));
      }
    }
    return entries.all();
  }
}
