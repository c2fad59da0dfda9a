package dev.turnbook.query.projection;

import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.KeyedTurn;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a chat's turn fragments as they will be once its changed traces are saved. Reading before
 * writing spares MongoDB a round trip for each chat.
 */
final class ChatTurns {
  static final int PAGE = 256;

  private final TurnRows rows;
  private final String conversation;
  private final @Nullable ChatHeader before;
  private final List<KeyedTurn> unsaved = new ArrayList<>();
  private final Set<String> changedTraces = new HashSet<>();

  ChatTurns(
      TurnRows rows, String conversation, @Nullable ChatHeader before, List<ChangedTrace> changed) {
    this.rows = rows;
    this.conversation = conversation;
    this.before = before;
    for (ChangedTrace trace : changed) {
      changedTraces.add(trace.now().traceId());
      unsaved.addAll(trace.turns());
    }
  }

  List<KeyedTurn> all() {
    return from(TurnKey.FIRST, TurnKey.END, 0);
  }

  /**
   * The fragments between two keys that enclose every change, and at least {@code more} after them
   * if there are so many.
   */
  List<KeyedTurn> from(TurnKey first, TurnKey last, int more) {
    List<KeyedTurn> turns = new ArrayList<>(unsaved);
    boolean mayHaveMore = hasStoredFrom(first);
    for (TurnKey next = first; mayHaveMore; ) {
      List<KeyedTurn> page = rows.turnsFrom(conversation, next, PAGE);
      page.stream()
          .filter(turn -> !changedTraces.contains(turn.key().traceId()))
          .forEach(turns::add);
      mayHaveMore = page.size() == PAGE && page.get(PAGE - 1 - more).key().compareTo(last) <= 0;
      if (mayHaveMore) {
        TurnKey end = page.get(PAGE - 1).key();
        next = new TurnKey(end.startNanos(), end.traceId(), end.position() + 1);
      }
    }
    turns.sort(Comparator.comparing(KeyedTurn::key));
    return turns;
  }

  /** The fragments before a key that precedes every change, the latest first. */
  List<KeyedTurn> before(TurnKey key, int limit) {
    return hasStoredFrom(TurnKey.FIRST) ? rows.turnsBefore(conversation, key, limit) : List.of();
  }

  private boolean hasStoredFrom(TurnKey key) {
    return before != null
        && before.sums().fragments() > 0
        && before.figures().endMillis() >= Math.floorDiv(key.startNanos(), 1_000_000);
  }
}
