package dev.turnbook.query.conversation;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.turnbook.query.projection.matching.TurnMatch;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.TurnKey;
import java.util.ArrayList;
import java.util.List;

/** Gives each entry of a window its signals. */
final class WindowSignals {
  private final ListMultimap<TurnKey, ChatSignals.Placed> byTurn = ArrayListMultimap.create();
  private final ListMultimap<Integer, ChatSignals.Placed> byMessage = ArrayListMultimap.create();

  WindowSignals(List<ChatSignals.Placed> all) {
    for (ChatSignals.Placed placed : all) {
      if (placed.turn() != null) {
        byTurn.put(placed.turn(), placed);
      } else {
        byMessage.put(placed.signal().messageIndexes().get(0), placed);
      }
    }
  }

  /** {@code firstBuilt} is the index of the entry's first message, if its messages are built. */
  List<SignalView> of(WindowRows.Item item, int firstBuilt) {
    List<ChatSignals.Placed> own = new ArrayList<>();
    if (!item.fragments().isEmpty()) {
      own.addAll(byTurn.get(item.fragments().get(0).key()));
    }
    TurnMatch match = item.match();
    if (match != null) {
      match.messageIndexes().forEach(index -> own.addAll(byMessage.get(index)));
    }
    return own.stream()
        .map(placed -> SignalView.of(placed, match == null ? firstBuilt : 0))
        .toList();
  }
}
