package dev.turnbook.query.projection;

import dev.turnbook.query.projection.matching.ExchangeFingerprints;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnKey;
import dev.turnbook.query.readmodel.TurnOutline;
import dev.turnbook.reader.turn.TurnLink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What {@link TurnAlignment} needs of a fragment: the piece of a turn that one trace holds. */
record TurnFragment(TurnKey key, ExchangeFingerprints words, boolean failed, TurnLink link) {

  /** The traces' fragments, in the order of their keys. */
  static List<TurnFragment> of(List<TraceRow> traces) {
    List<TurnFragment> fragments = new ArrayList<>();
    for (TraceRow trace : traces) {
      for (int i = 0; i < trace.turns().size(); i++) {
        TurnOutline turn = trace.turns().get(i);

        fragments.add(new TurnFragment(trace.key(i), turn.words(), turn.failed(), turn.link()));
      }
    }
    fragments.sort(Comparator.comparing(TurnFragment::key));
    return fragments;
  }

  /** The words of the turn that these fragments make. */
  static ExchangeFingerprints wordsOf(List<TurnFragment> turn) {
    return turn.stream()
        .map(TurnFragment::words)
        .reduce(ExchangeFingerprints::followedBy)
        .orElseThrow();
  }
}
