package dev.turnbook.query.model;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A conversation's share of one trace.
 *
 * @param payloads the ids of the payloads that hold it now
 * @param expired whether that is only its totals
 * @param turns empty while only log events or an evaluator's spans have arrived
 */
public record TraceRow(
    String traceId,
    List<Long> payloads,
    boolean expired,
    int spans,
    Usage usage,
    Map<Label, String> labels,
    @Nullable String framework,
    List<TurnOutline> turns) {
  public TurnKey key(int position) {
    return TurnKey.of(turns.get(position).startedAt(), traceId, position);
  }

  /** Makes whole rows of pieces, which come by trace and then by number. */
  public static List<TraceRow> joined(List<TraceRow> pieces) {
    List<TraceRow> rows = new ArrayList<>(pieces.size());
    int from = 0;
    for (int to = 1; to <= pieces.size(); to++) {
      if (to == pieces.size() || !pieces.get(to).traceId.equals(pieces.get(from).traceId)) {
        rows.add(to - from == 1 ? pieces.get(from) : join(pieces.subList(from, to)));
        from = to;
      }
    }
    return rows;
  }

  private static TraceRow join(List<TraceRow> pieces) {
    TraceRow last = pieces.get(pieces.size() - 1);
    return new TraceRow(
        last.traceId,
        pieces.stream().flatMap(piece -> piece.payloads.stream()).toList(),
        last.expired,
        pieces.stream().mapToInt(TraceRow::spans).sum(),
        pieces.stream().map(TraceRow::usage).reduce(Usage.NONE, Usage::plus),
        last.labels,
        last.framework,
        pieces.stream().flatMap(piece -> piece.turns.stream()).toList());
  }
}
