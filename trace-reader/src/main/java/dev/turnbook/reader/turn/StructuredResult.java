package dev.turnbook.reader.turn;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.Utterance;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Role;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds the reply of an agent's run that ends in an object instead of words. */
final class StructuredResult {
  /** The tools by which Pydantic AI, smolagents, ADK and others have a model give its result. */
  private static final Pattern OUTPUT_TOOL =
      Pattern.compile("(?i)final_?(result|answer)(_\\w+)?|structured_?output|set_model_response");

  /** How deep a result may lie in the run's output, as in LangChain's "structured_response". */
  private static final int DEPTH = 2;

  private StructuredResult() {}

  /**
   * The arguments of a tool call of the last model call, if they are the run's result. Without a
   * model call, the object that the agent returned. Null if there is neither.
   */
  static @Nullable Message of(@Nullable SpanNode lastModelCall, List<SpanNode> wrappers) {
    if (lastModelCall == null) {
      return wrappers.stream()
          .filter(
              node ->
                  node.is(Activity.AGENT)
                      && node.userFacingModelCalls() == 0
                      && returnsObject(node))
          .findFirst()
          .map(agent -> message(agent.observation().output()))
          .orElse(null);
    }
    for (Utterance message : MessageHistory.newOutput(lastModelCall)) {
      for (Piece piece : message.pieces()) {
        if (piece instanceof Piece.ToolCall toolCall && isResult(toolCall, wrappers)) {
          return message(toolCall.arguments());
        }
      }
    }
    return null;
  }

  private static boolean isResult(Piece.ToolCall toolCall, List<SpanNode> wrappers) {
    JsonNode arguments = toolCall.arguments();
    if (!arguments.isObject() || arguments.isEmpty()) {
      return false;
    }
    return OUTPUT_TOOL.matcher(toolCall.name()).matches()
        || wrappers.stream()
            .anyMatch(
                node ->
                    node.observation().isFreeForm()
                        && isIn(node.observation().output(), toolCall, DEPTH));
  }

  /**
   * Whether the output holds the tool call's arguments. An output that also names the tool does not
   * count: it is a request for the tool, as when a run asks for approval.
   */
  private static boolean isIn(JsonNode output, Piece.ToolCall toolCall, int depth) {
    if (!output.isObject()
        || output.valueStream().anyMatch(value -> value.stringValue("").equals(toolCall.name()))) {
      return false;
    }
    return output.equals(toolCall.arguments())
        || (depth > 0 && output.valueStream().anyMatch(value -> isIn(value, toolCall, depth - 1)));
  }

  /** Whether an agent returned a result, and not its state, such as LangGraph's messages. */
  private static boolean returnsObject(SpanNode agent) {
    Observation observation = agent.observation();
    if (!observation.isFreeForm()
        || !observation.outputMessages().isEmpty()
        || observation.error() != null) {
      return false;
    }
    JsonNode output = observation.output();
    return output.isObject()
        && output.valueStream().anyMatch(value -> !value.isNull())
        && !output.has("messages")
        && !output.has("__interrupt__")
        && !output.equals(observation.input());
  }

  /** An object with one text field gives that text. Any other result is given as JSON. */
  private static Message message(JsonNode result) {
    String lone = result.size() == 1 ? result.iterator().next().stringValue("") : "";
    return Message.of(Role.ASSISTANT, lone.isBlank() ? result.toString() : lone);
  }
}
