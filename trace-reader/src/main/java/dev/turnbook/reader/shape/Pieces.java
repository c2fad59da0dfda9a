package dev.turnbook.reader.shape;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Helpers by which shapes make {@link Piece}s from JSON values of any type. */
final class Pieces {
  private Pieces() {}

  /** No piece for absent or blank text. */
  static List<Piece> words(JsonNode text) {
    if (text.isContainer()) {
      return List.of(new Piece.Unreadable());
    }
    return text.isMissingNode() || text.isNull() || text.asString().isBlank()
        ? List.of()
        : List.of(new Piece.Words(InlineData.withoutBytes(text.asString())));
  }

  static Piece call(JsonNode id, JsonNode name, JsonNode arguments) {
    return new Piece.ToolCall(
        nameOrId(id),
        requireNonNullElse(nameOrId(name), "tool"),
        InlineData.withoutBytes(JsonText.embedded(arguments)));
  }

  static Piece.ToolResult result(JsonNode id, JsonNode sent, boolean failed) {
    JsonNode value = InlineData.withoutBytes(JsonText.embedded(joinTextBlocks(sent)));
    return new Piece.ToolResult(nameOrId(id), value, failed || ToolOutputs.isError(value));
  }

  static boolean isTrue(JsonNode value) {
    return value.booleanValue(false);
  }

  static ObjectNode message(String role, JsonNode content) {
    return JsonNodeFactory.instance.objectNode().put("role", role).set("content", content);
  }

  /** A block's type, or empty text if it names none. */
  static String type(JsonNode block) {
    return block.path("type").stringValue("");
  }

  /** The first of these properties that is there and not null. */
  static JsonNode first(JsonNode object, String... names) {
    for (String name : names) {
      if (object.hasNonNull(name)) {
        return object.path(name);
      }
    }
    return NullNode.getInstance();
  }

  /** A value that can serve as a name or an id: text that is not blank, or an integer's digits. */
  static @Nullable String nameOrId(JsonNode value) {
    return (value.isString() || value.isIntegralNumber()) && !value.asString().isBlank()
        ? value.asString()
        : null;
  }

  /**
   * Joins a list of text blocks with no separator, since providers' clients split a tool's answer
   * anywhere. Any other value is returned as it is.
   */
  static JsonNode joinTextBlocks(JsonNode value) {
    if (!value.isArray() || value.isEmpty()) {
      return value;
    }
    StringBuilder joined = new StringBuilder();
    for (JsonNode block : value) {
      if (!type(block).endsWith("text") || !block.path("text").isString()) {
        return value;
      }
      joined.append(block.path("text").stringValue());
    }
    return StringNode.valueOf(joined.toString());
  }
}
