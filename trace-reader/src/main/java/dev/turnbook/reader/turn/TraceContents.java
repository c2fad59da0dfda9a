package dev.turnbook.reader.turn;

import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.score.Evaluators;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.score.Score;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is read from one chat's share of one trace.
 *
 * @param spans how many spans there are, without the carriers of log events
 * @param background present if the trace is background work, and so has no turns
 * @param heapBytes roughly what this takes in memory
 */
public record TraceContents(
    int spans,
    TraceRoot root,
    Map<Label, String> labels,
    @Nullable String framework,
    List<Turn> turns,
    @Nullable BackgroundWork background,
    List<Score> scores,
    TraceContext context,
    long heapBytes) {
  private static final int STEP_BYTES = 600;

  /** Reads a chat's distinct spans of one trace, given in any order. */
  public static TraceContents of(List<ReceivedSpan> distinct, TraceReader reader) {
    List<ReceivedSpan> spans = LogEvents.joined(distinct);
    ParsedValues values = new ParsedValues();
    TraceReader.Reading reading = reader.read(spans, values);
    List<Turn> turns = reading.turns();
    List<Score> scores = Turns.scores(spans, turns);
    List<ReceivedSpan> own = scores.isEmpty() ? spans : Evaluators.without(spans);
    return new TraceContents(
        spans.size(),
        TraceRoot.of(own, turns),
        turns.isEmpty() ? Map.of() : Labels.of(own),
        turns.isEmpty() ? null : FrameworkNames.of(own, turns),
        turns,
        turns.isEmpty() ? Turns.background(spans, values) : null,
        scores,
        reading.context(),
        values.heapBytes() + (long) STEP_BYTES * spans.size());
  }

  public static TraceContents ofExpired(String traceId, TraceTotals totals) {
    return new TraceContents(
        totals.spans(),
        TraceRoot.MISSING,
        Map.of(),
        null,
        totals.toTurns(traceId),
        totals.toBackground(traceId),
        List.of(),
        TraceContext.NONE,
        0);
  }

  public boolean hasWords() {
    return turns.stream().anyMatch(Turn::hasWords);
  }
}
