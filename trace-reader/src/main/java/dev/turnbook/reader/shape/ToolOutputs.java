package dev.turnbook.reader.shape;

import tools.jackson.databind.JsonNode;

/** Reads what a tool gave, and tells whether that is an error. */
public final class ToolOutputs {
  private static final String APPROVAL = "This tool call requires confirmation";

  private ToolOutputs() {}

  /** LangChain's tools return a whole message, which some instrumentations wrap once more. */
  public static Piece.ToolResult read(JsonNode output) {
    JsonNode inner = output.size() == 1 && output.has("output") ? output.path("output") : output;
    JsonNode message = LangChainShape.message(inner);
    return message != null && message.hasNonNull("tool_call_id")
        ? OpenAiChatShape.result(message)
        : new Piece.ToolResult(null, output, isError(output));
  }

  /** Reads an imported {@code tool_call_response} part. */
  public static Piece.ToolResult ofPart(JsonNode part) {
    return Pieces.result(part.path("id"), part.path("response"), isMarked(part));
  }

  /**
   * The one rule for traces and imports: a result is an error when it is marked so, is an object
   * with an "error" that is not empty, or is text that begins with "Error:".
   */
  public static boolean isError(JsonNode sent) {
    JsonNode result = printedAsObject(sent);
    return isMarked(result)
        || (namesError(result) && !asksForApproval(result))
        || Pieces.joinTextBlocks(result).stringValue("").startsWith("Error:");
  }

  /** Google's ADK gives this "error" in place of the result while a tool waits for the user. */
  public static boolean asksForApproval(JsonNode result) {
    return result.path("error").stringValue("").startsWith(APPROVAL);
  }

  /**
   * Python's frameworks print the dictionary that a tool returns. It is parsed only if it may name
   * an error.
   */
  private static JsonNode printedAsObject(JsonNode result) {
    String text = result.stringValue("");
    JsonNode printed =
        text.startsWith("{'") && text.contains("rror': ") ? PrintedValues.parse(text) : null;
    return printed == null ? result : printed;
  }

  private static boolean isMarked(JsonNode value) {
    return Pieces.isTrue(value.path("is_error")) || Pieces.isTrue(value.path("isError"));
  }

  /** Many tools send an empty "error" on success. */
  private static boolean namesError(JsonNode result) {
    JsonNode error = result.path("error");
    return error.isNumber()
        ? error.doubleValue(1) != 0
        : !error.isEmpty() || Pieces.isTrue(error) || Pieces.nameOrId(error) != null;
  }
}
