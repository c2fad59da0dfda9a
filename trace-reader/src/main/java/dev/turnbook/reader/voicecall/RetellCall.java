package dev.turnbook.reader.voicecall;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The {@code voiceCall} of Retell's webhooks. */
public final class RetellCall {
  private static final double CENTS = 100;

  private RetellCall() {}

  /** The voice call as one trace. Its edition is higher once Retell has analysed it. */
  public static List<ReceivedSpan> spans(JsonNode sent) {
    JsonNode voiceCall = RetellStorage.permitted(sent);
    String id = LenientJson.callId(voiceCall.path("call_id"), "call.call_id");
    JsonNode analysis = voiceCall.path("call_analysis");
    Long end = LenientJson.whole(voiceCall.path("end_timestamp"));
    long start = LenientJson.firstTime(LenientJson.whole(voiceCall.path("start_timestamp")), end);
    Double cents = LenientJson.number(voiceCall.at("/call_cost/combined_cost"));
    AttributeCollector facts =
        new AttributeCollector()
            .outcome(
                analysis.path("call_summary"),
                voiceCall.path("disconnection_reason"),
                cents == null ? null : cents / CENTS,
                analysis)
            .json("gen_ai.agent.id", voiceCall.path("agent_id"))
            .json("gen_ai.agent.name", voiceCall.path("agent_name"))
            .json("gen_ai.agent.version", voiceCall.path("agent_version"))
            .json(VoiceCallKeys.PREFIX + "data_storage", voiceCall.path(RetellStorage.SETTING))
            .json(VoiceCallKeys.PREFIX + "direction", voiceCall.path("direction"))
            .json(VoiceCallKeys.PREFIX + "from_number", voiceCall.path("from_number"))
            .json(VoiceCallKeys.PREFIX + "to_number", voiceCall.path("to_number"))
            .json(VoiceCallKeys.PREFIX + "latency", voiceCall.path("latency"))
            .json(
                VoiceCallKeys.PREFIX + "variables", voiceCall.path("retell_llm_dynamic_variables"))
            .json(SpanMetadata.OBJECT, voiceCall.path("metadata"))
            .recording(
                "mono", voiceCall.path("recording_url"), voiceCall.path("scrubbed_recording_url"))
            .recording(
                "multichannel",
                voiceCall.path("recording_multi_channel_url"),
                voiceCall.path("scrubbed_recording_multi_channel_url"));
    String reason =
        requireNonNullElse(LenientJson.text(voiceCall.path("disconnection_reason")), "failed");
    boolean failed =
        reason.startsWith("error")
            || "error".equals(LenientJson.text(voiceCall.path("call_status")));
    return VoiceCallSpans.of(
        new VoiceCall(
            "retell",
            id,
            sent.path("call_analysis").isObject() || analysis.isObject() ? 2 : 1,
            start,
            end,
            failed ? reason : null,
            facts,
            entries(voiceCall, start),
            List.of(
                new VoiceCall.Verdict("call_successful", analysis.path("call_successful"), null),
                new VoiceCall.Verdict("user_sentiment", analysis.path("user_sentiment"), null))),
        null);
  }

  private static List<VoiceCall.Entry> entries(JsonNode voiceCall, long origin) {
    for (String field :
        List.of(
            "transcript_with_tool_calls",
            "transcript_object",
            "scrubbed_transcript_with_tool_calls")) {
      TranscriptEntries entries = new TranscriptEntries();
      LenientJson.list(voiceCall.path(field)).forEach(item -> add(item, origin, entries));
      if (!entries.all().isEmpty()) {
        return entries.all();
      }
    }
    return TranscriptEntries.ofText(voiceCall.path("transcript"), "Agent");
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
