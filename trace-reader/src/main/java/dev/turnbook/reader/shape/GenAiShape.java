package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The GenAI conventions' parts. Nearly every provider writes text the same way. */
final class GenAiShape implements Shape {
  @Override
  public @Nullable List<Piece> block(String type, JsonNode part) {
    return switch (type) {
      case "text" -> Pieces.words(Pieces.first(part, "content", "text"));
      case "tool_call", "server_tool_call" ->
          List.of(
              Pieces.call(
                  callId(part),
                  part.path("name"),
                  Pieces.first(part, "arguments", "args", "server_tool_call")));
      // The conventions' own examples long said "result" for "response".
      case "tool_call_response", "server_tool_call_response" -> List.of(result(part));
      default -> null;
    };
  }

  private static Piece result(JsonNode part) {
    JsonNode value = Pieces.first(part, "response", "result", "server_tool_call_response");
    return Pieces.result(callId(part), value, Pieces.isTrue(part.path("is_error")));
  }

  /**
   * The tool call's id. Instrumentations of the Responses API put the item's own id in {@code id}.
   */
  private static JsonNode callId(JsonNode part) {
    return Pieces.first(part, "call_id", "id");
  }
}
