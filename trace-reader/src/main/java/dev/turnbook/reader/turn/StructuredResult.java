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
  static @Nullable Message of(@Nullable SpanNode lastCall, List<SpanNode> frames) {
    if (lastCall == null) {
      return frames.stream()
          .filter(work -> work.is(Activity.AGENT) && work.spokenCalls() == 0 && returnsObject(work))
          .findFirst()
          .map(agent -> message(agent.seen().output()))
          .orElse(null);
    }
    for (Utterance message : MessageHistory.added(lastCall)) {
      for (Piece piece : message.pieces()) {
        if (piece instanceof Piece.Call call && isResult(call, frames)) {
          return message(call.arguments());
        }
      }
    }
    return null;
  }

  private static boolean isResult(Piece.Call call, List<SpanNode> frames) {
    JsonNode arguments = call.arguments();
    if (!arguments.isObject() || arguments.isEmpty()) {
      return false;
    }
    return OUTPUT_TOOL.matcher(call.name()).matches()
        || frames.stream()
            .anyMatch(work -> work.seen().isFreeForm() && isIn(work.seen().output(), call, DEPTH));
  }

  /**
   * Whether the output holds the tool call's arguments. An output that also names the tool does not
   * count: it is a request for the tool, as when a run asks for approval.
   */
  private static boolean isIn(JsonNode output, Piece.Call call, int depth) {
    if (!output.isObject()
        || output.valueStream().anyMatch(value -> value.stringValue("").equals(call.name()))) {
      return false;
    }
    return output.equals(call.arguments())
        || (depth > 0 && output.valueStream().anyMatch(value -> isIn(value, call, depth - 1)));
  }

  /** Whether an agent returned a result, and not its state, such as LangGraph's messages. */
  private static boolean returnsObject(SpanNode agent) {
    Observation seen = agent.seen();
    if (!seen.isFreeForm() || !seen.outputMessages().isEmpty() || seen.error() != null) {
      return false;
    }
    JsonNode output = seen.output();
    return output.isObject()
        && output.valueStream().anyMatch(value -> !value.isNull())
        && !output.has("messages")
        && !output.has("__interrupt__")
        && !output.equals(seen.input());
  }

  /** An object with one text field gives that text. Any other result is given as JSON. */
  private static Message message(JsonNode result) {
    String lone = result.size() == 1 ? result.iterator().next().stringValue("") : "";
    return Message.of(Role.ASSISTANT, lone.isBlank() ? result.toString() : lone);
  }
}
