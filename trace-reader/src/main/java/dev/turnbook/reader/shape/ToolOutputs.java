package dev.turnbook.reader.shape;

import tools.jackson.databind.JsonNode;

/** Reads what a tool's span gives as its output. */
public final class ToolOutputs {
  private ToolOutputs() {}

  /** LangChain's tools return a whole message, which some instrumentations wrap once more. */
  public static Piece.Result read(JsonNode output) {
    JsonNode inner = output.size() == 1 && output.has("output") ? output.path("output") : output;
    JsonNode message = LangChainShape.message(inner);
    return message != null && message.hasNonNull("tool_call_id")
        ? OpenAiChatShape.result(message)
        : new Piece.Result(null, output, Pieces.isMcpError(output));
  }

  /**
   * Google's tools fail with an "error" in their result. Many also send an empty one on success.
   */
  public static boolean namesError(JsonNode result) {
    JsonNode error = result.path("error");
    return error.isNumber()
        ? error.doubleValue(1) != 0
        : !error.isEmpty() || Pieces.isTrue(error) || Pieces.label(error) != null;
  }
}
