package dev.turnbook.query.conversation;

import dev.turnbook.query.matching.TurnMatch;
import dev.turnbook.query.model.KeyedTurn;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A {@link Window} before its scores are placed. */
record Stretch(List<Item> items, @Nullable String earlier, @Nullable String later) {
  /** {@code parts} are those of its turn, and none without one. */
  record Item(String cursor, List<JsonNode> messages, List<KeyedTurn> parts, TurnMatch match) {}

  static Turn join(List<KeyedTurn> parts) {
    return Turns.join(parts.stream().map(KeyedTurn::turn).toList());
  }
}
