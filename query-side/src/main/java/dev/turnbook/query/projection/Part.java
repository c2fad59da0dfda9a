package dev.turnbook.query.projection;

import dev.turnbook.query.matching.Exchange;
import dev.turnbook.query.model.LabelUse;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnKey;
import dev.turnbook.query.model.TurnOutline;
import dev.turnbook.reader.turn.TurnLink;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * What a survey needs of the part of a turn that one trace holds.
 *
 * @param labels the trace's, on its first part
 */
record Part(TurnKey key, Exchange words, boolean failed, TurnLink link, List<LabelUse> labels) {

  /** In the order of their keys. */
  static List<Part> of(List<TraceRow> traces) {
    List<Part> parts = new ArrayList<>();
    traces.forEach(trace -> parts.addAll(of(trace, 0)));
    parts.sort(Comparator.comparing(Part::key));
    return parts;
  }

  /** Of a piece of a trace, which begins at a turn of the whole. */
  static List<Part> of(TraceRow piece, int firstTurn) {
    List<Part> parts = new ArrayList<>();
    for (TurnOutline turn : piece.turns()) {
      int position = firstTurn + parts.size();
      parts.add(
          new Part(
              TurnKey.of(turn.startedAt(), piece.traceId(), position),
              turn.words(),
              turn.failed(),
              turn.link(),
              position == 0 ? LabelUse.of(piece) : List.of()));
    }
    return parts;
  }

  /** The words of the turn that these parts make. */
  static Exchange wordsOf(List<Part> turn) {
    return turn.stream().map(Part::words).reduce(Exchange::followedBy).orElseThrow();
  }
}
