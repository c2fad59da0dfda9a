package dev.turnbook.reader.shape;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Vercel's AI SDK: model messages, UI messages, and a result's {@code {text, toolCalls}}. */
final class AiSdkShape implements Shape {
  private static final Set<String> OUTPUT_TYPES =
      Set.of("json", "text", "content", "error-text", "error-json");

  @Override
  public @Nullable JsonNode unwrap(JsonNode result) {
    if (!result.path("toolCalls").isArray()) {
      return null;
    }
    ArrayNode content = JsonNodeFactory.instance.arrayNode();
    for (JsonNode call : result.path("toolCalls")) {
      content.add(call.isObject() ? asBlock((ObjectNode) call) : content.objectNode());
    }
    // The result of a whole run lists the tool calls that led to its text.
    boolean answered = "stop".equals(Pieces.nameOrId(result.path("finishReason")));
    content.insert(answered ? content.size() : 0, Pieces.first(result, "text"));
    return Pieces.message("assistant", content);
  }

  @Override
  public @Nullable List<Piece> block(String type, JsonNode block) {
    JsonNode id = block.path("toolCallId");
    return switch (type) {
      case "tool-call" -> List.of(call(block, block.path("toolName")));
      case "tool-result" -> List.of(result(id, Pieces.first(block, "output", "result")));
      case "tool-error" -> List.of(Pieces.result(id, block.path("error"), true));
      case "tool-approval-request", "tool-approval-response" -> List.of();
      case "dynamic-tool" -> uiTool(block, block.path("toolName"));
      default ->
          type.startsWith("tool-") && block.has("state")
              ? uiTool(block, StringNode.valueOf(type.substring("tool-".length())))
              : null;
    };
  }

  private static JsonNode asBlock(ObjectNode call) {
    return call.objectNode().setAll(call).put("type", "tool-call");
  }

  private static Piece call(JsonNode block, JsonNode name) {
    return Pieces.call(block.path("toolCallId"), name, Pieces.first(block, "input", "args"));
  }

  private static Piece result(JsonNode id, JsonNode output) {
    String type = Pieces.type(output);
    return OUTPUT_TYPES.contains(type) && output.has("value")
        ? Pieces.result(id, output.path("value"), type.startsWith("error"))
        : Pieces.result(id, output, false);
  }

  /** A UI message holds a tool call and its result in one part. */
  private static List<Piece> uiTool(JsonNode part, JsonNode name) {
    JsonNode outcome = Pieces.first(part, "errorText", "output");
    return outcome.isNull()
        ? List.of(call(part, name))
        : List.of(
            call(part, name),
            Pieces.result(part.path("toolCallId"), outcome, part.hasNonNull("errorText")));
  }
}
