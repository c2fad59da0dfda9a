package dev.turnbook.reader.shape;

import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * Converts a provider's content block to a GenAI part, for imports. The shapes say what kind of
 * block it is. Its values are copied from the block itself, because a {@link Piece} leaves out
 * details and an import has no raw span that keeps them.
 */
public final class ImportedBlocks {
  private static final List<String> CALL_IDS = List.of("call_id", "callId", "tool_use_id");

  private ImportedBlocks() {}

  public static boolean isToolResult(JsonNode block) {
    return !Pieces.type(block).isEmpty() && piece(block) instanceof Piece.ToolResult;
  }

  /** A block of no known shape stays as it is. A tool call or a result may have null as its id. */
  public static ObjectNode part(ObjectNode block) {
    ObjectNode rest = JsonNodeFactory.instance.objectNode().setAll(block);
    Piece piece = piece(block);
    if (piece instanceof Piece.ToolCall call) {
      ObjectNode part = toolPart("tool_call", call.id(), rest).put("name", call.name());
      part.set("arguments", JsonText.embedded(take(rest, "arguments", "input", "args")));
      return withRest(part, rest);
    }
    if (piece instanceof Piece.ToolResult result) {
      ObjectNode part = toolPart("tool_call_response", result.id(), rest);
      JsonNode sent = take(rest, "content", "output", "response", "result");
      part.set("response", JsonText.embedded(joinedIfText(sent)));
      return withRest(part, rest);
    }
    if (piece instanceof Piece.Media media && !block.has("modality")) {
      return Json.OWN.<ObjectNode>valueToTree(media.reference()).set("original", block);
    }
    if (Pieces.type(block).equals("thinking") && block.path("thinking").isString()) {
      return withRest(ofType("reasoning").set("content", take(rest, "thinking")), rest);
    }
    return rest;
  }

  private static @Nullable Piece piece(JsonNode block) {
    List<Piece> pieces = Pieces.type(block).endsWith("text") ? null : Shapes.block(block);
    return pieces == null || pieces.size() != 1 ? null : pieces.get(0);
  }

  /**
   * An item of the Responses API has an id of its own beside its tool call's, kept as {@code
   * item_id}.
   */
  private static ObjectNode toolPart(String type, @Nullable String callId, ObjectNode rest) {
    rest.remove(CALL_IDS);
    String ownId = Pieces.nameOrId(rest.path("id"));
    if (ownId != null && !ownId.equals(callId)) {
      rest.put("item_id", ownId);
    }
    return ofType(type).put("id", callId);
  }

  private static JsonNode joinedIfText(JsonNode value) {
    boolean allText =
        value.isArray()
            && !value.isEmpty()
            && value.valueStream().allMatch(ImportedBlocks::isBareText);
    return allText
        ? StringNode.valueOf(
            value
                .valueStream()
                .map(block -> block.path("text").stringValue())
                .collect(Collectors.joining("\n")))
        : value;
  }

  private static boolean isBareText(JsonNode block) {
    return block.size() == 2
        && Pieces.type(block).endsWith("text")
        && block.path("text").isString();
  }

  /** Removes the first of these properties that is there. */
  private static JsonNode take(ObjectNode object, String... names) {
    for (String name : names) {
      if (object.has(name)) {
        return object.remove(name);
      }
    }
    return object.nullNode();
  }

  private static ObjectNode ofType(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  private static ObjectNode withRest(ObjectNode part, ObjectNode rest) {
    rest.forEachEntry(part::putIfAbsent);
    return part;
  }
}
