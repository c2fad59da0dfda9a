package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The blocks of Strands for TypeScript: Bedrock's fields, beside a type. */
final class StrandsShape implements Shape {
  @Override
  public @Nullable List<Piece> block(String type, JsonNode block) {
    return switch (type) {
      case "textBlock" -> Pieces.words(block.path("text"));
      case "toolUse", "toolUseBlock" ->
          List.of(Pieces.call(block.path("toolUseId"), block.path("name"), block.path("input")));
      case "toolResult", "toolResultBlock" ->
          List.of(
              Pieces.result(
                  block.path("toolUseId"),
                  BlockLists.toolResult(block.path("content")),
                  "error".equals(Pieces.nameOrId(block.path("status")))));
      default -> null;
    };
  }
}
