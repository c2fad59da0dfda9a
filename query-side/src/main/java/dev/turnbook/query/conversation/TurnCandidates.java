package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.sums.MomentTerms;
import dev.turnbook.query.readmodel.MomentRows;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Narrows a list's {@link TurnFilter}s and causes down with the indexes of moments and occurrences,
 * before any fact is read.
 */
final class TurnCandidates {
  /** With more rows of an index than this, walking the list fills a page sooner. */
  private static final int RARE = 10_000;

  private TurnCandidates() {}

  static boolean canNarrow(IndexedFilter filter) {
    return !filter.turns().isEmpty() || !filter.signal().causes().isEmpty();
  }

  /** The ids that the rarest condition leaves; empty where the list's own index leaves fewer. */
  static Optional<List<String>> of(ReadModel.Rows rows, Listing list) {
    MomentTerms terms = new MomentTerms(list.filter().workspace());
    Stream<List<String>> ofTurns =
        list.filter().turns().stream()
            .map(turn -> rows.moments(turn.term(terms), turn.period().touchedSlots(), true, RARE))
            .filter(moments -> moments.size() < RARE)
            .map(
                moments ->
                    moments.stream().map(MomentRows.Moment::conversation).distinct().toList());
    return Stream.concat(ofTurns, ofCauses(rows, list.filter()).stream())
        .min(Comparator.comparingInt(List::size))
        .filter(ids -> list.hasMoreThan(rows, ids.size()));
  }

  private static Optional<List<String>> ofCauses(OccurrenceRows rows, IndexedFilter filter) {
    SignalFilter signal = filter.signal();
    List<String> ids = new ArrayList<>();
    for (String cause : signal.causes()) {
      rows.occurrences(
              filter.workspace(),
              OccurrenceRows.causeNumber(cause),
              signal.period(),
              RARE - ids.size())
          .forEach(occurrence -> ids.add(occurrence.conversation()));
      if (ids.size() >= RARE) {
        return Optional.empty();
      }
    }
    return signal.causes().isEmpty()
        ? Optional.empty()
        : Optional.of(ids.stream().distinct().toList());
  }
}
