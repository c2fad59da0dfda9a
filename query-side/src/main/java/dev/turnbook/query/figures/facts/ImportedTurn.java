package dev.turnbook.query.figures.facts;

import dev.turnbook.reader.shape.JsonText;
import dev.turnbook.reader.shape.Piece;
import dev.turnbook.reader.shape.ToolOutputs;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.json.Times;
import dev.turnbook.shared.message.Role;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.NullNode;

/**
 * One exchange of an imported transcript: what the user said, and all until the user speaks again.
 *
 * @param at the first timestamp among its messages, else the time of the exchange before
 */
public record ImportedTurn(
    Instant at, int firstMessage, List<JsonNode> messages, List<ToolCall> toolCalls) {
  public static final String UNKNOWN_TOOL = "unknown tool";

  /**
   * A tool call and its result. A value that the transcript lacks is JSON null.
   *
   * @param error null unless the result is one
   * @param resultMessage negative while there is no result
   */
  public record ToolCall(
      String name,
      JsonNode arguments,
      int message,
      JsonNode result,
      int resultMessage,
      @Nullable String error) {
    private static ToolCall asked(JsonNode part, int message) {
      return new ToolCall(
          part.path("name").asString(UNKNOWN_TOOL),
          JsonText.embedded(part.path("arguments")),
          message,
          NullNode.getInstance(),
          -1,
          null);
    }

    private ToolCall answered(Piece.ToolResult answer, int inMessage) {
      return new ToolCall(name, arguments, message, answer.value(), inMessage, answer.error());
    }
  }

  /** Reads an imported array of messages. Whatever precedes the user's first is an exchange too. */
  public static List<ImportedTurn> allIn(byte[] messagesJson, Instant startedAt) {
    // An import may hold numbers that no BigDecimal can.
    JsonNode messages =
        Json.OWN
            .reader()
            .without(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .readTree(messagesJson);
    List<ImportedTurn> turns = new ArrayList<>();
    Map<String, Asked> unanswered = new HashMap<>();
    boolean afterUser = false;
    boolean timed = false;
    for (int index = 0; index < messages.size(); index++) {
      JsonNode message = messages.get(index);
      boolean fromUser = message.path("role").asString("").equals(Role.USER.label());
      if (turns.isEmpty() || (fromUser && !afterUser)) {
        turns.add(
            new ImportedTurn(
                turns.isEmpty() ? startedAt : turns.get(turns.size() - 1).at,
                index,
                new ArrayList<>(),
                new ArrayList<>()));
        timed = false;
      }
      afterUser = fromUser;
      ImportedTurn turn = turns.get(turns.size() - 1);
      turn.messages.add(message);
      Optional<Instant> time = timed ? Optional.empty() : timeOf(message);
      if (time.isPresent()) {
        turns.set(
            turns.size() - 1,
            new ImportedTurn(time.get(), turn.firstMessage, turn.messages, turn.toolCalls));
        timed = true;
      }
      for (JsonNode part : message.path("parts")) {
        notePart(part, index, turn.toolCalls, unanswered);
      }
    }
    return turns;
  }

  /** Where a tool call stands, so that a result in a later message or exchange can mark it. */
  private record Asked(List<ToolCall> calls, int index) {}

  private static void notePart(
      JsonNode part, int message, List<ToolCall> calls, Map<String, Asked> unanswered) {
    String id = part.path("id").asString("");
    switch (part.path("type").asString("")) {
      case "tool_call" -> {
        unanswered.put(id, new Asked(calls, calls.size()));
        calls.add(ToolCall.asked(part, message));
      }
      case "tool_call_response" -> {
        Piece.ToolResult result = ToolOutputs.ofPart(part);
        Asked asked = unanswered.remove(id);
        if (asked != null) {
          asked.calls.set(asked.index, asked.calls.get(asked.index).answered(result, message));
        } else if (result.failed()) {
          calls.add(ToolCall.asked(part, message).answered(result, message));
        }
      }
      default -> {}
    }
  }

  public static Optional<Instant> timeOf(JsonNode message) {
    JsonNode time = message.path("timestamp");
    try {
      return time.isString()
          ? Optional.of(Times.parse("timestamp", time.stringValue()))
          : Optional.empty();
    } catch (Refusal masked) {
      return Optional
          .empty(); // The import checked it, but a masking rule may have changed it since.
    }
  }
}
