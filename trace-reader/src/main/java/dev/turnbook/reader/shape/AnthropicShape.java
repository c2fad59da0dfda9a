package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Anthropic's content blocks. Tool results come under the user's role. */
final class AnthropicShape implements Shape {
  @Override
  public @Nullable List<Piece> block(String type, JsonNode block) {
    if (type.equals("tool_use") || type.endsWith("_tool_use")) {
      return List.of(Pieces.call(block.path("id"), block.path("name"), block.path("input")));
    }
    if (type.equals("tool_result") || type.endsWith("_tool_result")) {
      return List.of(
          Pieces.result(
              block.path("tool_use_id"),
              block.path("content"),
              Pieces.isTrue(block.path("is_error"))));
    }
    return null;
  }
}
