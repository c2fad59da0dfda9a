package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Chat Completions, whose {@code {role, content, tool_calls}} most other senders borrow. */
final class OpenAiChatShape implements Shape {
  @Override
  public @Nullable JsonNode unwrap(JsonNode value) {
    JsonNode list = Pieces.first(value, "messages", "choices");
    if (list.isContainer()) {
      return list;
    }
    JsonNode message = Pieces.first(value, "message", "delta");
    return message.isObject() ? message : null;
  }

  @Override
  public @Nullable List<Piece> block(String type, JsonNode block) {
    return type.equals("refusal") ? Pieces.words(Pieces.first(block, "refusal", "content")) : null;
  }

  static List<Piece> pieces(JsonNode message, Role role) {
    JsonNode sent =
        Pieces.first(message, "content", "refusal", "blocks"); // The last is LlamaIndex's.
    JsonNode blocks = role == Role.TOOL ? null : MachineText.blocks(sent.stringValue(""));
    JsonNode content = blocks != null ? blocks : sent;
    List<Piece> pieces = Shapes.content(content.has("parts") ? content.path("parts") : content);
    if (role == Role.TOOL && pieces.stream().noneMatch(Piece.ToolResult.class::isInstance)) {
      return List.of(result(message));
    }
    pieces.addAll(Pieces.words(message.path("audio").path("transcript")));
    JsonNode calls = JsonText.embedded(message.path("tool_calls"));
    if (calls.isArray() && !calls.isEmpty()) {
      pieces.removeIf(
          Piece.ToolCall.class::isInstance); // LangChain also keeps the provider's blocks.
      calls.forEach(call -> pieces.add(call(call)));
    } else if (message.hasNonNull("function_call")) {
      pieces.add(call(message.path("function_call")));
    } else if (!calls.isNull() && !calls.isArray()) {
      pieces.add(new Piece.Unreadable());
    }
    return pieces;
  }

  static Piece.ToolResult result(JsonNode message) {
    return Pieces.result(
        Pieces.first(message, "tool_call_id", "id"),
        message.path("content"),
        "error".equals(Pieces.nameOrId(message.path("status"))));
  }

  private static Piece call(JsonNode call) {
    JsonNode function = call.has("function") ? call.path("function") : call;
    return call.isObject()
        ? Pieces.call(
            call.path("id"), function.path("name"), Pieces.first(function, "arguments", "args"))
        : new Piece.Unreadable();
  }
}
