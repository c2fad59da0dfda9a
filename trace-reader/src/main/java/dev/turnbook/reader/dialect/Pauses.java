package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.AppValues;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How frameworks stop a run to wait for the user, and take it up again. */
final class Pauses {
  /** The exceptions by which LangGraph, Pydantic AI, Strands and Genkit leave a run on purpose. */
  private static final Pattern SIGNAL =
      Pattern.compile(
          "(?:\\w{1,40}\\.){0,6}(?:GraphInterrupt|NodeInterrupt|GraphBubbleUp|ParentCommand"
              + "|ApprovalRequired|CallDeferred|InterruptException|ToolInterruptError)(?:[(:]|$)"
              + "|[(\\[]Interrupt\\(value=");

  private Pauses() {}

  /** Whether an exception's type or an error's text says that the run paused. */
  static boolean isSignal(@Nullable String error) {
    return error != null
        && (SIGNAL.matcher(error).lookingAt()
            // JavaScript gives the interrupts as JSON, and then the stack.
            || (error.startsWith("[") && error.contains("\nGraphInterrupt: ")));
  }

  /** The text that LangGraph's command to resume carries. Null for any other input. */
  static @Nullable String resumption(JsonNode arguments) {
    JsonNode input = graphInput(arguments);
    String printed = input.stringValue("");
    if (printed.startsWith("Command(") && printed.contains("resume=")) {
      return printed;
    }
    JsonNode answer = input.path("resume");
    boolean isCommand = input.hasNonNull("resume") && (input.has("goto") || input.has("lg_name"));
    return isCommand ? (answer.isString() ? answer.stringValue() : answer.toString()) : null;
  }

  /** Tracers put an input that is no dictionary under a key, or among a function's arguments. */
  private static JsonNode graphInput(JsonNode arguments) {
    JsonNode input = AppValues.arguments(arguments);
    String key = input.has("input") ? "input" : "inputs";
    return input.has(key) ? input.path(key) : input;
  }
}
