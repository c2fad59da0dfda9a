package dev.turnbook.query.model;

import dev.turnbook.reader.turn.Usage;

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
    long failed = 0;
    long failedSteps = 0;
    long continuations = 0;
    for (TurnOutline turn : trace.turns()) {
      failed += turn.failed() ? 1 : 0;
      failedSteps += turn.facts().failedSteps();
      continuations += turn.link().continues().isEmpty() ? 0 : 1;
    }
    return new Tally(
        trace.spans(), trace.turns().size(), failed, failedSteps, continuations, trace.usage());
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
