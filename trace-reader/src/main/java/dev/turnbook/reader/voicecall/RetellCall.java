package dev.turnbook.reader.voicecall;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The {@code call} of Retell's webhooks. */
public final class RetellCall {
  private static final double CENTS = 100;

  private RetellCall() {}

  /** The voice call as one trace. Its edition is higher once Retell has analysed it. */
  public static List<ReceivedSpan> spans(JsonNode sent) {
    JsonNode call = RetellStorage.permitted(sent);
    String id = LenientJson.callId(call.path("call_id"), "call.call_id");
    JsonNode analysis = call.path("call_analysis");
    Long end = LenientJson.whole(call.path("end_timestamp"));
    long start = LenientJson.firstTime(LenientJson.whole(call.path("start_timestamp")), end);
    Double cents = LenientJson.number(call.at("/call_cost/combined_cost"));
    AttributeCollector facts =
        new AttributeCollector()
            .outcome(
                analysis.path("call_summary"),
                call.path("disconnection_reason"),
                cents == null ? null : cents / CENTS,
                analysis)
            .json("gen_ai.agent.id", call.path("agent_id"))
            .json("gen_ai.agent.name", call.path("agent_name"))
            .json("gen_ai.agent.version", call.path("agent_version"))
            .json(VoiceCallKeys.PREFIX + "data_storage", call.path(RetellStorage.SETTING))
            .json(VoiceCallKeys.PREFIX + "direction", call.path("direction"))
            .json(VoiceCallKeys.PREFIX + "from_number", call.path("from_number"))
            .json(VoiceCallKeys.PREFIX + "to_number", call.path("to_number"))
            .json(VoiceCallKeys.PREFIX + "latency", call.path("latency"))
            .json(VoiceCallKeys.PREFIX + "variables", call.path("retell_llm_dynamic_variables"))
            .json(SpanMetadata.OBJECT, call.path("metadata"))
            .recording("mono", call.path("recording_url"), call.path("scrubbed_recording_url"))
            .recording(
                "multichannel",
                call.path("recording_multi_channel_url"),
                call.path("scrubbed_recording_multi_channel_url"));
    String reason =
        requireNonNullElse(LenientJson.text(call.path("disconnection_reason")), "failed");
    boolean failed =
        reason.startsWith("error") || "error".equals(LenientJson.text(call.path("call_status")));
    return VoiceCallSpans.of(
        new VoiceCall(
            "retell",
            id,
            sent.path("call_analysis").isObject() || analysis.isObject() ? 2 : 1,
            start,
            end,
            failed ? reason : null,
            facts,
            entries(call, start),
            List.of(
                new VoiceCall.Verdict("call_successful", analysis.path("call_successful"), null),
                new VoiceCall.Verdict("user_sentiment", analysis.path("user_sentiment"), null))),
        null);
  }

  private static List<VoiceCall.Entry> entries(JsonNode call, long origin) {
    for (String field :
        List.of(
            "transcript_with_tool_calls",
            "transcript_object",
            "scrubbed_transcript_with_tool_calls")) {
      TranscriptEntries entries = new TranscriptEntries();
      LenientJson.list(call.path(field)).forEach(item -> add(item, origin, entries));
      if (!entries.all().isEmpty()) {
        return entries.all();
      }
    }
    return TranscriptEntries.ofText(call.path("transcript"), "Agent");
  }

  private static void add(JsonNode item, long origin, TranscriptEntries entries) {
    String role = requireNonNullElse(LenientJson.text(item.path("role")), "");
    String callId = LenientJson.text(item.path("tool_call_id"));
    JsonNode words = item.path("words");
    switch (role) {
      case "user", "agent", "transfer_target" ->
          entries.add(
              new VoiceCall.Line(
                  role.equals("user"),
                  LenientJson.text(item.path("content")),
                  LenientJson.after(origin, words.path(0).path("start")),
                  LenientJson.after(origin, words.path(words.size() - 1).path("end")),
                  new AttributeCollector().text(VoiceCallKeys.PREFIX + "role", role)));
      case "tool_call_invocation" ->
          entries.add(
              new VoiceCall.Tool(
                  callId, LenientJson.text(item.path("name")), item.path("arguments"), null, null));
      case "tool_call_result" ->
          entries.answer(
              callId,
              null,
              began ->
                  new VoiceCall.Result(
                      item.path("content"), !item.path("successful").booleanValue(true), null));
      default ->
          entries.add(new VoiceCall.Note(item, LenientJson.after(origin, item.path("time_sec"))));
    }
  }
}
