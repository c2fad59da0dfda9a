package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.reader.span.SpanMetadata;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** LiveKit Agents, where one trace is a whole session. */
record LiveKit(SpanFields fields, VoiceValues values) implements Dialect, VoiceFacts {
  private static final String TTS_METRICS = "lk.tts_metrics";

  static @Nullable Dialect recognise(SpanFields span) {
    boolean own =
        span.has(KeyFamily.LIVE_KIT)
            || (span.name().startsWith("tts_")
                && span.span().origin().scopeName().equals("livekit-agents"));
    return own ? new LiveKit(span, new VoiceValues(span)) : null;
  }

  @Override
  public @Nullable Activity activity() {
    return switch (fields.name()) {
      case "agent_turn", "assistant_turn" -> Activity.AGENT;
      case "function_tool" -> Activity.TOOL;
      case "user_turn", "eou_detection", "tts_node", "tts_request", "tts_request_run" ->
          Activity.CHORE;
      // These name a model without calling it, and a greeting may lie below them.
      case "agent_session", "start_agent_activity" -> Activity.OTHER;
      default -> null;
    };
  }

  /** A turn with tools has a span for each round, and they all have the same speech id. */
  @Override
  public @Nullable String turnKey() {
    return activity() == Activity.AGENT
        ? requireNonNullElse(fields.nameOrId("lk.speech_id"), fields.span().id())
        : null;
  }

  @Override
  public @Nullable String name(Activity activity) {
    return fields.nameOrId("lk.function_tool.name");
  }

  @Override
  public @Nullable String callId() {
    return fields.nameOrId("lk.function_tool.id");
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return fields.json(key("function_tool.arguments"));
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return fields.json(key("function_tool.output"));
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return activity == Activity.AGENT
        ? UtteranceReader.fromText(fields, key("user_input"), Role.USER)
        : null;
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    return activity == Activity.AGENT
        ? UtteranceReader.fromText(fields, key("response.text"), Role.ASSISTANT)
        : null;
  }

  @Override
  public @Nullable String error() {
    JsonNode output = fields.at(key("function_tool.output"));
    return new Piece.ToolResult(
            null, output, fields.at("lk.function_tool.is_error").booleanValue(false))
        .error();
  }

  /**
   * A user's turn without words is noise or a hang-up, unless it has a confidence: then only
   * content capture was turned off.
   */
  @Override
  public @Nullable Cue cue() {
    return switch (fields.name()) {
      case "user_turn" ->
          words() != null || requireNonNullElse(confidence(), 0.0) > 0 ? Cue.HEARD : null;
      case "agent_turn", "assistant_turn" -> Cue.REPLY;
      case "tts_node", "tts_request" -> Cue.PREPARED;
      default -> null;
    };
  }

  @Override
  public @Nullable String words() {
    return values.words(key("user_transcript"), key("response.text"), key("input_text"));
  }

  @Override
  public @Nullable Double confidence() {
    return values.number("lk.transcript_confidence");
  }

  /**
   * LiveKit also marks a reply that was thrown away before any of it was spoken, which does not
   * count.
   */
  @Override
  public boolean interrupted() {
    return values.isTrue("lk.interrupted") && (words() != null || firstAudioMs() != null);
  }

  @Override
  public @Nullable Long firstAudioMs() {
    return values.secondsAsMs("lk.e2e_latency");
  }

  /** The delay until the transcript was there, which Node gives in milliseconds. */
  @Override
  public @Nullable Long speechMs() {
    String language =
        SpanMetadata.nameOrId(
            fields.span().origin().resourceAttributes().get("telemetry.sdk.language"));
    return "nodejs".equals(language)
        ? values.whole("lk.transcription_delay")
        : values.secondsAsMs("lk.transcription_delay");
  }

  /** Python gives seconds, and Node milliseconds. */
  @Override
  public @Nullable Long audioMs() {
    JsonNode metrics = fields.at(TTS_METRICS);
    return metrics.has("audio_duration")
        ? VoiceValues.secondsAsMs(metrics.get("audio_duration"))
        : VoiceValues.whole(metrics.get("audioDurationMs"));
  }

  @Override
  public @Nullable Long spokenCharacters() {
    JsonNode metrics = fields.at(TTS_METRICS);
    return VoiceValues.whole(
        metrics.get(metrics.has("characters_count") ? "characters_count" : "charactersCount"));
  }

  /** The key for a content attribute. LiveKit 1.7 moved those under "lk.pii.". */
  private String key(String name) {
    return fields.has("lk.pii." + name) ? "lk.pii." + name : "lk." + name;
  }
}
