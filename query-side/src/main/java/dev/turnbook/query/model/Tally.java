package dev.turnbook.query.model;

import dev.turnbook.reader.turn.Usage;
import java.util.List;

/**
 * Sums over a chat's traces, kept up by adding and subtracting single traces.
 *
 * @param parts turns before those of several traces are joined
 * @param continuations parts that may join an earlier one
 */
public record Tally(
    long spans, long parts, long failedParts, long failedSteps, long continuations, Usage usage) {
  public static final Tally ZERO = new Tally(0, 0, 0, 0, 0, Usage.NONE);

  public static Tally of(TraceRow trace) {
    List<TurnOutline> turns = trace.turns();
    return new Tally(
        trace.spans(),
        turns.size(),
        turns.stream().filter(TurnOutline::failed).count(),
        turns.stream().mapToLong(turn -> turn.facts().failedSteps()).sum(),
        turns.stream().filter(turn -> !turn.link().continues().isEmpty()).count(),
        trace.usage());
  }

  public Tally plus(Tally other) {
    return new Tally(
        spans + other.spans,
        parts + other.parts,
        failedParts + other.failedParts,
        failedSteps + other.failedSteps,
        continuations + other.continuations,
        usage.plus(other.usage));
  }

  public Tally minus(Tally other) {
    return new Tally(
        spans - other.spans,
        parts - other.parts,
        failedParts - other.failedParts,
        failedSteps - other.failedSteps,
        continuations - other.continuations,
        usage.minus(other.usage));
  }
}
