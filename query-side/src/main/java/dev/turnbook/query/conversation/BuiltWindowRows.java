package dev.turnbook.query.conversation;

import dev.turnbook.query.projection.matching.TurnMatch;
import dev.turnbook.query.readmodel.ChatDocument;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import dev.turnbook.reader.turn.TurnLink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a stretch of a conversation that has no transcript: its turns around a key. */
final class BuiltWindowRows {
  /** The fragments read on each side, to find those that belong to the same turns. */
  private static final int FIRST_MARGIN = 32;

  private BuiltWindowRows() {}

  static WindowRows read(ChatHeader header, TurnRows rows, WindowAnchor.AtTurn anchor, int size) {
    boolean joins = header.sums().continuations() > 0;
    for (int margin = joins ? FIRST_MARGIN : 1; ; margin *= 4) {
      int wanted = (joins ? 3 * size : size) + margin;
      int back = anchor.before() ? wanted : margin;
      int forth = anchor.before() ? margin : wanted;
      List<KeyedTurn> fragments =
          new ArrayList<>(rows.turnsBefore(header.id(), anchor.key(), back));
      Collections.reverse(fragments);
      int before = fragments.size();
      fragments.addAll(rows.turnsFrom(header.id(), anchor.key(), forth));

      List<List<KeyedTurn>> turns = TurnLink.group(fragments, fragment -> fragment.turn().link());
      int at = indexOf(anchor.key(), turns);
      int from = anchor.before() ? Math.max(0, at - size) : at;
      int to = anchor.before() ? at : Math.min(turns.size(), at + size);
      // A turn that reaches near where the reading stopped may have more fragments beyond.
      int edge = (margin + 1) / 2;
      TurnKey low = before < back ? TurnKey.FIRST : fragments.get(edge - 1).key();
      TurnKey high =
          fragments.size() - before < forth
              ? TurnKey.END
              : fragments.get(fragments.size() - edge).key();
      if (!joins
          || turns.subList(from, to).stream()
              .flatMap(List::stream)
              .allMatch(
                  fragment ->
                      fragment.key().compareTo(low) > 0 && fragment.key().compareTo(high) < 0)) {
        return stretch(header, turns, from, to, anchor.key());
      }
    }
  }

  /** The turn that has the key, else the first that begins after it. */
  private static int indexOf(TurnKey key, List<List<KeyedTurn>> turns) {
    return IntStream.range(0, turns.size())
        .filter(
            i ->
                turns.get(i).get(0).key().compareTo(key) > 0
                    || turns.get(i).stream().anyMatch(fragment -> fragment.key().equals(key)))
        .findFirst()
        .orElse(turns.size());
  }

  private static WindowRows stretch(
      ChatHeader header, List<List<KeyedTurn>> turns, int from, int to, TurnKey anchor) {
    List<WindowRows.Item> items = new ArrayList<>();
    for (List<KeyedTurn> fragments : turns.subList(from, to)) {
      String cursor = cursor(fragments.get(0).key(), false);
      items.add(
          header.transcriptExpired()
              ? new WindowRows.Item(
                  cursor, ChatDocument.MESSAGES.empty(), fragments, new TurnMatch(List.of(), false))
              : new WindowRows.Item(cursor, null, fragments, null));
    }
    return new WindowRows(
        items,
        from == 0
            ? null
            : cursor(from < turns.size() ? turns.get(from).get(0).key() : anchor, true),
        to == turns.size() ? null : cursor(turns.get(to).get(0).key(), false));
  }

  private static String cursor(TurnKey key, boolean before) {
    return new WindowAnchor.AtTurn(key, before).cursor();
  }
}
