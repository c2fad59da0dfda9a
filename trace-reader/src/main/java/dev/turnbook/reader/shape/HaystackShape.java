package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Haystack's chat messages, where a part's one key is its type. */
final class HaystackShape implements Shape {
  /** Some versions write a message's private fields. */
  @Override
  public @Nullable JsonNode unwrap(JsonNode value) {
    String role = Pieces.nameOrId(value.path("_role"));
    return role == null ? null : Pieces.message(role, value.path("_content"));
  }

  /** A part that Python printed has its fields without the key around them. */
  @Override
  public @Nullable List<Piece> block(String type, JsonNode part) {
    if (!type.isEmpty()) {
      return null;
    }
    JsonNode fields = part.size() == 1 && part.isObject() ? part.iterator().next() : part;
    if (fields.has("tool_name") && fields.has("arguments")) {
      return List.of(
          Pieces.call(fields.path("id"), fields.path("tool_name"), fields.path("arguments")));
    }
    if (fields.path("origin").has("tool_name")) {
      return List.of(
          Pieces.result(
              fields.at("/origin/id"), fields.path("result"), Pieces.isTrue(fields.path("error"))));
    }
    if (fields.has("base64_image") || fields.has("base64_data")) {
      return MediaBlocks.pieces(
          fields.has("base64_image") ? "image" : "file",
          Pieces.first(fields, "base64_image", "base64_data"),
          fields.path("mime_type"));
    }
    return fields.has("reasoning_text") ? List.of() : null;
  }
}
