package dev.turnbook.reader.shape;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** The GenAI conventions' {@code {role, parts}}. */
final class GenAiShape implements MessageShape {
  @Override
  public boolean fits(JsonNode message) {
    return message.path("parts").isArray();
  }

  @Override
  public List<Piece> pieces(JsonNode message, Role role) {
    List<Piece> pieces = new ArrayList<>();
    for (JsonNode part : message.path("parts")) {
      switch (requireNonNullElse(Pieces.label(part.path("type")), "")) {
        case "text" -> pieces.addAll(Pieces.words(Pieces.first(part, "content", "text")));
        case "tool_call", "server_tool_call" ->
            pieces.add(
                Pieces.call(
                    part.path("id"),
                    part.path("name"),
                    Pieces.first(part, "arguments", "server_tool_call")));
        // The conventions' own examples long said "result" for "response".
        case "tool_call_response", "server_tool_call_response" ->
            pieces.add(
                Pieces.result(
                    part.path("id"),
                    Pieces.first(part, "response", "result", "server_tool_call_response")));
        case "" -> pieces.add(new Piece.Unreadable());
        default -> {}
      }
    }
    return pieces;
  }
}
