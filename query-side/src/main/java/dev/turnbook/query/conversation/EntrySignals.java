package dev.turnbook.query.conversation;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.turnbook.query.readmodel.ChatSignals;
import dev.turnbook.query.readmodel.LayoutEntry;
import dev.turnbook.query.readmodel.TurnKey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Finds the entry of each of a conversation's signals: the one that a window shows it at. */
final class EntrySignals {
  private EntrySignals() {}

  /** By the index of their entry. It reads no turn and no message. */
  static ListMultimap<Integer, ChatSignals.Placed> of(LaidOutChat chat) {
    List<ChatSignals.Placed> all = ChatSignals.of(chat.header(), chat.rows());
    ListMultimap<Integer, ChatSignals.Placed> byEntry = ArrayListMultimap.create();
    if (all.isEmpty()) {
      return byEntry;
    }
    Map<TurnKey, Integer> entryOfTurn = new HashMap<>();
    NavigableMap<Integer, Integer> entryFromMessage = new TreeMap<>();
    for (int i = 0; i < chat.layout().size(); i++) {
      LayoutEntry entry = chat.layout().entries().get(i);
      if (!entry.fragments().isEmpty()) {
        entryOfTurn.put(entry.fragments().get(0), i);
      }
      if (entry.messages() > 0) {
        entryFromMessage.put(entry.firstMessage(), i);
      }
    }
    for (ChatSignals.Placed placed : all) {
      Optional<Integer> entry =
          placed.turn() != null
              ? Optional.ofNullable(entryOfTurn.get(placed.turn()))
              : Optional.ofNullable(
                      entryFromMessage.floorEntry(placed.signal().messageIndexes().get(0)))
                  .map(Map.Entry::getValue);
      entry.ifPresent(index -> byEntry.put(index, placed));
    }
    return byEntry;
  }
}
