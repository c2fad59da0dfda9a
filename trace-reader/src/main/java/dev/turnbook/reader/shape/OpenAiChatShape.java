package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Chat Completions' {@code {role, content, tool_calls}}, which older GenAI events also use. */
final class OpenAiChatShape implements MessageShape {
  @Override
  public boolean fits(JsonNode message) {
    return message.has("content") || message.has("tool_calls");
  }

  @Override
  public List<Piece> pieces(JsonNode message, Role role) {
    JsonNode content = Pieces.first(message, "content", "refusal");
    if (role == Role.TOOL) {
      return List.of(Pieces.result(Pieces.first(message, "tool_call_id", "id"), content));
    }
    List<Piece> pieces = new ArrayList<>();
    if (content.isArray()) {
      content.forEach(block -> pieces.addAll(words(block)));
    } else {
      pieces.addAll(Pieces.words(content));
    }
    for (JsonNode call : message.path("tool_calls")) {
      JsonNode function = call.has("function") ? call.path("function") : call;
      pieces.add(
          call.isObject()
              ? Pieces.call(call.path("id"), function.path("name"), function.path("arguments"))
              : new Piece.Unreadable());
    }
    return pieces;
  }

  private static List<Piece> words(JsonNode block) {
    if (!block.isObject()) {
      return Pieces.words(block);
    }
    String type = Pieces.label(block.path("type"));
    return type == null || type.equals("text") ? Pieces.words(block.path("text")) : List.of();
  }
}
