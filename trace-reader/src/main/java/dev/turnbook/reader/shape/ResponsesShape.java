package dev.turnbook.reader.shape;

import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** OpenAI's Responses API, where tool calls and results are items beside the messages. */
final class ResponsesShape implements Shape {
  @Override
  public @Nullable JsonNode unwrap(JsonNode value) {
    if (!value.has("model") && !value.has("instructions")) {
      return null;
    }
    if (value.path("output").isArray()) {
      return value.path("output");
    }
    JsonNode input = value.path("input");
    if (input.isString()) {
      return Pieces.message("user", input);
    }
    return input.isArray() ? input : null;
  }

  @Override
  public @Nullable List<Piece> block(String type, JsonNode item) {
    return switch (type) {
      case "input_text", "output_text" -> Pieces.words(item.path("text"));
      case "function_call", "custom_tool_call" ->
          List.of(
              Pieces.call(id(item), item.path("name"), Pieces.first(item, "arguments", "input")));
      case "function_call_output", "custom_tool_call_output", "function_call_result" ->
          List.of(
              Pieces.result(id(item), item.path("output"), Pieces.isTrue(item.path("is_error"))));
      default -> null;
    };
  }

  /** The Agents SDK for JavaScript says callId. */
  private static JsonNode id(JsonNode item) {
    return Pieces.first(item, "call_id", "callId", "id");
  }
}
