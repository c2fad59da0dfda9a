package dev.turnbook.query.conversation;

import dev.turnbook.query.figures.sums.MomentTerms;
import dev.turnbook.query.readmodel.MomentRows;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Narrows a list's {@link TurnFilter}s down with the index of moments, before any fact is read. */
final class TurnCandidates {
  /** With more moments than this, walking the list fills a page sooner. */
  private static final int RARE = 10_000;

  private TurnCandidates() {}

  /** The ids that the rarest turn filter leaves; empty where the list's own index leaves fewer. */
  static Optional<List<String>> of(ReadModel.Rows rows, Listing list) {
    MomentTerms terms = new MomentTerms(list.filter().workspace());
    return list.filter().turns().stream()
        .map(turn -> rows.moments(turn.term(terms), turn.period().touchedSlots(), true, RARE))
        .filter(moments -> moments.size() < RARE)
        .map(moments -> moments.stream().map(MomentRows.Moment::conversation).distinct().toList())
        .min(Comparator.comparingInt(List::size))
        .filter(ids -> list.hasMoreThan(rows, ids.size()));
  }
}
