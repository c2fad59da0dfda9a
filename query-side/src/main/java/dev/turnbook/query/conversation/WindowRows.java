package dev.turnbook.query.conversation;

import dev.turnbook.query.projection.matching.TurnMatch;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a {@link Window}. */
record WindowRows(List<Item> items, @Nullable String earlier, @Nullable String later) {
  /**
   * The rows of one entry.
   *
   * @param importedMessages a JSON array; absent where the messages are built from the turn
   * @param fragments what its turn is joined from; empty for an entry without a turn
   * @param match absent where the messages are built
   */
  record Item(
      String cursor,
      byte @Nullable [] importedMessages,
      List<KeyedTurn> fragments,
      @Nullable TurnMatch match) {
    Turn joined() {
      return Turns.join(fragments.stream().map(KeyedTurn::turn).toList());
    }
  }
}
