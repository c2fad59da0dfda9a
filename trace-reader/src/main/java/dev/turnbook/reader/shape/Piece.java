package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Part;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One piece of a message as a sender recorded it. A value that was not sent is JSON null. */
public sealed interface Piece {
  /** Text that is not blank, as typed. */
  record Words(String text) implements Piece {}

  /** A request for a tool. */
  record ToolCall(@Nullable String id, String name, JsonNode arguments) implements Piece {}

  /** A tool's answer. */
  record ToolResult(@Nullable String id, JsonNode value, boolean failed) implements Piece {
    /** Null unless it failed. */
    public @Nullable String error() {
      if (!failed) {
        return null;
      }
      JsonNode cause =
          value.isObject()
              ? Pieces.joinTextBlocks(Pieces.first(value, "error", "message", "content"))
              : value;
      if (cause.isString() && !cause.stringValue().isBlank()) {
        return cause.stringValue();
      }
      return value.isContainer() ? value.toString() : "error";
    }
  }

  /** An image, audio or a file, as a reference. */
  record Media(Part reference) implements Piece {}

  /** Stands where something was sent in no known shape. */
  record Unreadable() implements Piece {}
}
