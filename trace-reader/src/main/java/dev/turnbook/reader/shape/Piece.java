package dev.turnbook.reader.shape;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One piece of a message as a sender recorded it. A value that was not sent is JSON null. */
public sealed interface Piece {
  /** Text that is not blank, as typed. */
  record Words(String text) implements Piece {}

  /** A request for a tool. */
  record Call(@Nullable String id, String name, JsonNode arguments) implements Piece {}

  /** A tool's answer. */
  record Result(@Nullable String id, JsonNode value) implements Piece {}

  /** Stands where something was sent in no known shape. */
  record Unreadable() implements Piece {}
}
