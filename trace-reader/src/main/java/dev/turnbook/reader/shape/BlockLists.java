package dev.turnbook.reader.shape;

import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Lists of content blocks that were sent with no message around them. */
public final class BlockLists {
  private BlockLists() {}

  /** Whether a value is plainly a list of content blocks, and not just JSON that somebody typed. */
  public static boolean isBlockList(JsonNode value) {
    return value.isArray()
        && value.valueStream().allMatch(BlockLists::hasFormOfBlock)
        && value.valueStream().anyMatch(block -> Shapes.block(block) != null);
  }

  /**
   * A tool's blocks as one value: their texts joined by line feeds, or their one JSON value. Any
   * other value is returned as it is.
   */
  public static JsonNode toolResult(JsonNode content) {
    if (!content.isArray()
        || content.isEmpty()
        || !content.valueStream().allMatch(BlockLists::hasFormOfBlock)) {
      return content;
    }
    if (content.size() == 1 && content.path(0).has("json")) {
      return content.path(0).path("json");
    }
    if (!content.valueStream().allMatch(block -> block.path("text").isString())) {
      return content;
    }
    return JsonText.embedded(
        StringNode.valueOf(
            content
                .valueStream()
                .map(block -> block.path("text").stringValue())
                .collect(Collectors.joining("\n"))));
  }

  /** A block names its type, or has it as its one key. */
  private static boolean hasFormOfBlock(JsonNode block) {
    return block.isObject() && (block.size() == 1 || !Pieces.type(block).isEmpty());
  }
}
