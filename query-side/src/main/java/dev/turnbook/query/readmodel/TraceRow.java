package dev.turnbook.query.readmodel;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.turn.TraceRoot;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A conversation's share of one trace.
 *
 * @param payloads the ids of the payloads that hold it now
 * @param expired whether that is only its totals
 * @param atLimit whether the trace has reached its limit
 * @param turns empty for background work, and while only log events or an evaluator's spans have
 *     arrived
 */
public record TraceRow(
    String traceId,
    List<Long> payloads,
    boolean expired,
    boolean atLimit,
    int spans,
    TraceRoot root,
    Map<Label, String> labels,
    @Nullable String framework,
    List<TurnOutline> turns) {
  public TurnKey key(int position) {
    return TurnKey.of(turns.get(position).startedAt(), traceId, position);
  }

  public List<TurnKey> keys() {
    return IntStream.range(0, turns.size()).mapToObj(this::key).toList();
  }

  public TraceRow withId(String id) {
    return new TraceRow(id, payloads, expired, atLimit, spans, root, labels, framework, turns);
  }
}
