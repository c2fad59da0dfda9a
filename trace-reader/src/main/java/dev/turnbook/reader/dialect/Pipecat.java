package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Pipecat, where one trace is a whole voice call. Its keys are so plain that the span's name must
 * fit too.
 */
record Pipecat(SpanFields fields, VoiceValues values) implements Dialect, VoiceFacts {
  static @Nullable Dialect recognise(SpanFields span) {
    boolean own =
        switch (span.name()) {
          case "turn" ->
              span.has("turn.number") && (isInScope(span) || span.has("conversation.id"));
          case "stt", "tts" ->
              isInScope(span) || span.name().equals(span.nameOrId("gen_ai.operation.name"));
          case "llm" -> isInScope(span) || span.has("metrics.ttfb");
          case "llm_setup", "llm_request", "llm_response", "llm_tool_call", "llm_tool_result" ->
              isInScope(span);
          default -> false;
        };
    return own ? new Pipecat(span, new VoiceValues(span)) : null;
  }

  private static boolean isInScope(SpanFields span) {
    return span.span().origin().scopeName().startsWith("pipecat");
  }

  /** A speech-to-speech service has a span for each side of a model call, and of a tool call. */
  @Override
  public Activity activity() {
    return switch (fields.name()) {
      case "llm", "llm_response" -> Activity.MODEL;
      case "llm_tool_call" -> Activity.TOOL;
      case "turn", "llm_request" -> Activity.OTHER;
      default -> Activity.CHORE;
    };
  }

  @Override
  public @Nullable String turnKey() {
    return fields.name().equals("turn") ? fields.span().id() : null;
  }

  @Override
  public @Nullable String name(Activity activity) {
    return fields.nameOrId("tool.function_name");
  }

  @Override
  public @Nullable String callId() {
    return fields.nameOrId("tool.call_id");
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    return fields.json("tool.arguments", "input");
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return activity == Activity.MODEL ? fields.asSent(outputKey()) : fields.json("tool.result");
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.messages(fields, "input", Role.USER);
  }

  @Override
  public List<Utterance> outputMessages(Activity activity) {
    return UtteranceReader.fromText(fields, outputKey(), Role.ASSISTANT);
  }

  @Override
  public @Nullable Cue cue() {
    return switch (fields.name()) {
      case "stt" ->
          fields.has("is_final") && !values.isTrue("is_final") && !values.isTrue("stt.incomplete")
              ? Cue.OVERHEARD
              : Cue.HEARD;
      case "tts" -> Cue.SPOKEN;
      default -> null;
    };
  }

  @Override
  public @Nullable String words() {
    return values.words("transcript", "text");
  }

  /** Pipecat also marks a turn that is open at hang-up as interrupted, which does not count. */
  @Override
  public boolean interrupted() {
    return values.isTrue("tts.interrupted")
        || (values.isTrue("turn.was_interrupted")
            && !values.isTrue("turn.ended_by_conversation_end"));
  }

  @Override
  public @Nullable Long firstAudioMs() {
    return values.secondsAsMs("turn.user_bot_latency_seconds");
  }

  @Override
  public @Nullable Long spokenCharacters() {
    return values.whole("metrics.character_count");
  }

  @Override
  public boolean isSpeechToSpeech() {
    return fields.name().startsWith("llm_");
  }

  @Override
  public boolean mayHoldGreetingPrompt() {
    return fields.has("input");
  }

  @Override
  public @Nullable String error() {
    return "error".equals(fields.nameOrId("tool.result_status"))
        ? new Piece.ToolResult(null, fields.at("tool.result"), true).error()
        : null;
  }

  private String outputKey() {
    return fields.has("text_output") ? "text_output" : "output";
  }
}
