package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.reader.shape.AppValues;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Role;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Langfuse's SDKs. */
record Langfuse(SpanFields fields) implements Dialect {
  private static final String OBSERVATION = "langfuse.observation.";
  private static final String TRACE = "langfuse.trace.";

  @Override
  public @Nullable Activity activity() {
    String type = requireNonNullElse(fields.nameOrId(OBSERVATION + "type"), "");
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "agent" -> Activity.AGENT;
      case "generation" -> Activity.MODEL;
      case "tool" -> Activity.TOOL;
      case "retriever" -> Activity.RETRIEVAL;
      case "guardrail" -> Activity.GUARDRAIL;
      case "embedding", "evaluator", "event" -> Activity.CHORE;
      default -> model() == null ? null : Activity.MODEL;
    };
  }

  @Override
  public @Nullable String model() {
    return fields.nameOrId(OBSERVATION + "model.name");
  }

  @Override
  public @Nullable JsonNode input(Activity activity) {
    JsonNode input = fields.json(key("input", activity));
    return input != null && activity == Activity.TOOL ? AppValues.arguments(input) : input;
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    return fields.json(key("output", activity));
  }

  @Override
  public @Nullable List<Utterance> inputMessages(Activity activity) {
    return UtteranceReader.fromAttribute(fields, key("input", activity), Role.USER, activity);
  }

  @Override
  public @Nullable List<Utterance> outputMessages(Activity activity) {
    List<Utterance> said =
        UtteranceReader.fromAttribute(fields, key("output", activity), Role.ASSISTANT, activity);
    return said == null || said.stream().anyMatch(Langfuse::hasMergedCalls) ? null : said;
  }

  @Override
  public boolean isFreeForm() {
    return fields.has(key("input", Activity.OTHER)) || fields.has(key("output", Activity.OTHER));
  }

  /** Langfuse reports a failure by its level, and leaves the span's status unset. */
  @Override
  public @Nullable String error() {
    return "ERROR".equalsIgnoreCase(fields.nameOrId(OBSERVATION + "level"))
        ? requireNonNullElse(fields.nameOrId(OBSERVATION + "status_message"), "error")
        : null;
  }

  /** Langfuse's LangChain handler gives an interrupt as a status message, at the default level. */
  @Override
  public boolean isPaused() {
    return Pauses.isSignal(fields.nameOrId(OBSERVATION + "status_message"));
  }

  /**
   * The key to read. What the app set for the whole trace is preferred to a function's arguments.
   */
  private String key(String side, Activity activity) {
    boolean isStep = activity != Activity.OTHER && activity != Activity.AGENT;
    return !isStep && fields.has(TRACE + side) ? TRACE + side : OBSERVATION + side;
  }

  /**
   * Langfuse runs streamed parallel tool calls together into one. Such an output is not used, since
   * the next model call's input has the tool calls whole.
   */
  private static boolean hasMergedCalls(Utterance message) {
    return message.pieces().stream()
        .anyMatch(
            piece ->
                piece instanceof Piece.ToolCall call
                    && call.id() == null
                    && call.arguments().stringValue("").contains("}{"));
  }
}
