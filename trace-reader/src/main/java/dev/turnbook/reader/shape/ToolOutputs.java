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
}
