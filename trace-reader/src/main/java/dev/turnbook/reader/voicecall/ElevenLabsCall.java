package dev.turnbook.reader.voicecall;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.span.Attributes;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanMetadata;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** ElevenLabs' conversation object, as the plain webhook and the GET route give it. */
public final class ElevenLabsCall {
  private static final String SUCCESS = "call_successful";

  private ElevenLabsCall() {}

  /**
   * The voice call as one trace.
   *
   * @param traceId 32 hex digits; null for an id made from the conversation's id, which differs
   *     from the id that ElevenLabs gives the trace
   */
  public static List<ReceivedSpan> spans(JsonNode conversation, @Nullable String traceId) {
    String id = LenientJson.callId(conversation.path("conversation_id"), "conversation_id");
    JsonNode metadata = conversation.path("metadata");
    JsonNode analysis = conversation.path("analysis");
    long start = LenientJson.firstTime(LenientJson.after(0, metadata.path("start_time_unix_secs")));
    AttributeCollector facts =
        new AttributeCollector()
            .outcome(
                analysis.path("transcript_summary"),
                metadata.path("termination_reason"),
                LenientJson.number(metadata.path("cost_fiat")),
                analysis)
            .json("user.id", conversation.path("user_id"))
            .json("gen_ai.agent.id", conversation.path("agent_id"))
            .json("gen_ai.agent.name", conversation.path("agent_name"))
            .json("deployment.environment.name", conversation.path("environment"))
            .flag(VoiceCallKeys.TYPED, metadata.path("text_only"))
            .json(VoiceCallKeys.PREFIX + "details", metadata)
            .json(
                SpanMetadata.OBJECT,
                conversation.at("/conversation_initiation_client_data/dynamic_variables"));
    String error =
        "failed".equals(LenientJson.text(conversation.path("status")))
            ? requireNonNullElse(
                LenientJson.text(metadata.at("/error/reason"), metadata.path("termination_reason")),
                "failed")
            : null;
    return VoiceCallSpans.of(
        new VoiceCall(
            "elevenlabs",
            id,
            analysis.isObject() ? 2 : 1,
            start,
            LenientJson.after(start, metadata.path("call_duration_secs")),
            error,
            facts,
            entries(conversation.path("transcript"), start),
            verdicts(analysis)),
        traceId);
  }

  /** The verdict on the whole voice call, as the attributes of an evaluation. */
  public static Attributes success(String verdict) {
    return new Attributes(
        VoiceCallSpans.evaluation(new VoiceCall.Verdict(SUCCESS, StringNode.valueOf(verdict), null))
            .pairs());
  }

  private static List<VoiceCall.Entry> entries(JsonNode transcript, long origin) {
    TranscriptEntries entries = new TranscriptEntries();
    for (JsonNode item : LenientJson.list(transcript)) {
      Long at = LenientJson.after(origin, item.path("time_in_call_secs"));
      String words = LenientJson.text(item.path("message"));
      AttributeCollector facts = facts(item);
      if (words != null
          || facts.has("gen_ai.request.model")
          || facts.has(VoiceCallKeys.RETRIEVAL)) {
        entries.add(
            new VoiceCall.Line(
                "user".equals(LenientJson.text(item.path("role"))), words, at, null, facts));
      }
      for (JsonNode tool : LenientJson.list(item.path("tool_calls"))) {
        entries.add(
            new VoiceCall.Tool(
                LenientJson.text(tool.path("request_id")),
                LenientJson.text(tool.path("tool_name")),
                tool.path("params_as_json"),
                at,
                null));
      }
      for (JsonNode result : LenientJson.list(item.path("tool_results"))) {
        entries.answer(
            LenientJson.text(result.path("request_id")),
            LenientJson.text(result.path("tool_name")),
            began ->
                new VoiceCall.Result(
                    result.path("result_value"),
                    result.path("is_error").booleanValue(false),
                    began == null
                        ? null
                        : LenientJson.after(began, result.path("tool_latency_secs"))));
      }
    }
    return entries.all();
  }

  private static AttributeCollector facts(JsonNode item) {
    JsonNode outer = item.path("conversation_turn_metrics");
    JsonNode metrics = outer.has("metrics") ? outer.path("metrics") : outer;
    AttributeCollector facts =
        new AttributeCollector()
            .flag(VoiceCallKeys.INTERRUPTED, item.path("interrupted"))
            .flag(VoiceCallKeys.BACKCHANNEL, item.path("ignored_as_backchannel"))
            .integer(VoiceCallKeys.FIRST_AUDIO_MS, firstMetric(metrics, "ttf_audio_since_silence"))
            .integer(
                VoiceCallKeys.MODEL_MS,
                firstMetric(metrics, "llm_service_tt_last_sentence", "llm_service_ttfb"))
            .integer(
                VoiceCallKeys.SPEECH_MS,
                firstMetric(metrics, "tts_service_ttfb", "turn_asr_latency"))
            .json(VoiceCallKeys.PREFIX + "reasoning", item.path("reasoning"))
            .json(VoiceCallKeys.RETRIEVAL, item.path("rag_retrieval_info"));
    JsonNode byModel = item.at("/llm_usage/model_usage");
    if (byModel.isObject() && !byModel.isEmpty()) {
      double cached = sum(byModel, "tokens", "input_cache_read");
      facts
          .text(
              "gen_ai.request.model",
              requireNonNullElse(
                  LenientJson.text(item.path("producing_llm")),
                  byModel.propertyNames().iterator().next()))
          .integer(
              "gen_ai.usage.input_tokens",
              Math.round(cached + sum(byModel, "tokens", "input", "input_cache_write")))
          .integer("gen_ai.usage.cache_read.input_tokens", Math.round(cached))
          .integer("gen_ai.usage.output_tokens", Math.round(sum(byModel, "tokens", "output_total")))
          .number(
              "gen_ai.usage.cost",
              sum(
                  byModel,
                  "price",
                  "input",
                  "input_cache_read",
                  "input_cache_write",
                  "output_total"));
    }
    return facts;
  }

  /** The first of these metrics that is there, in milliseconds. */
  private static @Nullable Long firstMetric(JsonNode metrics, String... names) {
    for (String name : names) {
      Long ms = LenientJson.after(0, metrics.path("convai_" + name).path("elapsed_time"));
      if (ms != null) {
        return ms;
      }
    }
    return null;
  }

  private static double sum(JsonNode byModel, String unit, String... kinds) {
    double sum = 0;
    for (JsonNode usage : byModel) {
      for (String kind : kinds) {
        sum += requireNonNullElse(LenientJson.number(usage.path(kind).path(unit)), 0.0);
      }
    }
    return sum;
  }

  private static List<VoiceCall.Verdict> verdicts(JsonNode analysis) {
    List<VoiceCall.Verdict> verdicts = new ArrayList<>();
    verdicts.add(new VoiceCall.Verdict(SUCCESS, analysis.path(SUCCESS), null));
    for (Map.Entry<String, JsonNode> criterion :
        analysis.path("evaluation_criteria_results").properties()) {
      JsonNode result = criterion.getValue();
      verdicts.add(
          new VoiceCall.Verdict(
              criterion.getKey(),
              result.path("result"),
              LenientJson.text(result.path("rationale"))));
    }
    return verdicts;
  }
}
