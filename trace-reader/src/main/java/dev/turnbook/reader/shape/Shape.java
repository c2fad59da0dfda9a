package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One provider's or framework's way to write messages in JSON. Null means that a value is not in
 * this shape, and the next is asked. A new shape is registered in {@link Shapes}.
 */
interface Shape {
  /**
   * Opens a request, a response or a wrapper. Inside are messages or blocks, and a message is
   * {@code {role, content}} or {@code {role, parts}}.
   */
  default @Nullable JsonNode unwrap(JsonNode value) {
    return null;
  }

  /** Reads one block of a message's content. The type is empty where the block names none. */
  default @Nullable List<Piece> block(String type, JsonNode block) {
    return null;
  }
}
