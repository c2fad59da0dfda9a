package dev.turnbook.query.projection;

import dev.turnbook.query.matching.Alignment;
import dev.turnbook.query.matching.Exchange;
import dev.turnbook.query.matching.Outline;
import dev.turnbook.query.matching.TurnMatcher;
import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.LabelUse;
import dev.turnbook.query.model.LayoutEntry;
import dev.turnbook.query.model.Overview;
import dev.turnbook.query.model.TurnKey;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Joins a chat's parts into turns and lays them out: all of them, or the recent ones. */
final class Survey {
  /** Late spans of this many turns need no full survey. */
  private static final int KEPT_TURNS = 4;

  private static final int MAX_KEPT_TURNS = 32;

  private final RecentTurns from;
  private final List<List<Part>> turns;
  private final @Nullable Alignment alignment;
  private final List<LayoutEntry> layout;

  private Survey(
      RecentTurns from,
      List<List<Part>> turns,
      @Nullable Alignment alignment,
      List<LayoutEntry> layout) {
    this.from = from;
    this.turns = turns;
    this.alignment = alignment;
    this.layout = layout;
  }

  static Survey ofAll(List<Part> parts, @Nullable Outline transcript) {
    var all = new RecentTurns(Overview.EMPTY, TurnKey.FIRST, null, parts);
    List<List<Part>> turns = all.turns();
    if (transcript == null) {
      return new Survey(all, turns, null, List.of());
    }
    Alignment alignment = TurnMatcher.align(words(turns), transcript);
    return new Survey(all, turns, alignment, Layout.of(turns, alignment.matches(), transcript, 0));
  }

  /** Gives what {@link #ofAll} would, or nothing when that depends on the settled turns. */
  static Optional<Survey> ofRecent(RecentTurns recent, @Nullable Outline transcript) {
    List<List<Part>> turns = recent.turns();
    if (transcript == null) {
      return Optional.of(new Survey(recent, turns, null, List.of()));
    }
    int free = recent.mark() == null ? transcript.size() : recent.mark().free();
    return TurnMatcher.resume(words(turns), transcript, recent.mark())
        .map(
            alignment ->
                new Survey(
                    recent,
                    turns,
                    alignment,
                    Layout.of(turns, alignment.matches(), transcript, free)));
  }

  Overview overview() {
    return through(turns.size(), layout.size());
  }

  void saveLayout(ChatEditor rows, String conversation) {
    Layout.save(rows, conversation, from.settled().entries(), layout);
  }

  /** Settles all but the last few turns. Empty when they cannot be told apart from earlier ones. */
  Optional<RecentTurns> recent() {
    for (int cut = turns.size() - KEPT_TURNS;
        cut >= Math.max(1, turns.size() - MAX_KEPT_TURNS);
        cut--) {
      Optional<RecentTurns> recent = cutBefore(cut);
      if (recent.isPresent()) {
        return recent;
      }
    }
    return from.settled().turns() > 0 && turns.size() <= MAX_KEPT_TURNS
        ? Optional.of(from)
        : Optional.empty();
  }

  private Optional<RecentTurns> cutBefore(int cut) {
    int settledParts = turns.subList(0, cut).stream().mapToInt(List::size).sum();
    List<Part> parts = from.parts().subList(settledParts, from.parts().size());
    if (!parts.get(0).equals(turns.get(cut).get(0))) {
      return Optional.empty(); // An earlier turn goes on after this one began.
    }
    Alignment.Mark mark = alignment == null ? null : alignment.marks().get(cut - 1);
    int entries = 0;
    if (mark != null) {
      TurnKey last = turns.get(cut - 1).get(0).key();
      entries = 1 + (int) layout.stream().takeWhile(entry -> !entry.parts().contains(last)).count();
    } else if (alignment != null) {
      if (alignment.matches().stream()
          .skip(cut)
          .anyMatch(match -> !match.messageIndexes().isEmpty())) {
        return Optional.empty();
      }
      entries = layout.size() - (turns.size() - cut);
    }
    return Optional.of(
        new RecentTurns(
            through(cut, entries), from.parts().get(settledParts - 1).key(), mark, parts));
  }

  /** The overview of the settled turns and the first of these. */
  private Overview through(int turnCount, int entryCount) {
    Overview settled = from.settled();
    List<LabelUse> labels = new ArrayList<>(settled.labels());
    boolean failed = settled.failed();
    for (List<Part> turn : turns.subList(0, turnCount)) {
      turn.forEach(part -> labels.addAll(part.labels()));
      failed |= turn.get(turn.size() - 1).failed();
    }
    return new Overview(
        settled.turns() + turnCount,
        failed,
        settled.differs() || layout.stream().limit(entryCount).anyMatch(LayoutEntry::differs),
        settled.entries() + entryCount,
        settled.turns() > 0 || turns.isEmpty()
            ? settled.firstTurnAt()
            : Instant.EPOCH.plusNanos(from.parts().get(0).key().startNanos()),
        LabelUse.distinct(labels));
  }

  private static List<Exchange> words(List<List<Part>> turns) {
    return turns.stream().map(Part::wordsOf).toList();
  }
}
