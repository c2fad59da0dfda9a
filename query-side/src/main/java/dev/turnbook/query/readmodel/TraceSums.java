package dev.turnbook.query.readmodel;

import dev.turnbook.reader.turn.Usage;

/**
 * Sums over a chat's traces, kept up by adding and subtracting single traces.
 *
 * @param fragments turns before those of several traces are joined
 * @param continuations fragments that may join an earlier one
 */
public record TraceSums(
    long spans,
    long fragments,
    long failedFragments,
    long failedSteps,
    long continuations,
    Usage usage) {
  public static final TraceSums ZERO = new TraceSums(0, 0, 0, 0, 0, Usage.NONE);

  public static TraceSums of(TraceRow trace) {
    long failed = 0;
    long failedSteps = 0;
    long continuations = 0;
    for (TurnOutline turn : trace.turns()) {
      failed += turn.failed() ? 1 : 0;
      failedSteps += turn.facts().failedSteps();
      continuations += turn.link().continues().isEmpty() ? 0 : 1;
    }
    return new TraceSums(
        trace.spans(), trace.turns().size(), failed, failedSteps, continuations, trace.usage());
  }

  public TraceSums plus(TraceSums other) {
    return new TraceSums(
        spans + other.spans,
        fragments + other.fragments,
        failedFragments + other.failedFragments,
        failedSteps + other.failedSteps,
        continuations + other.continuations,
        usage.plus(other.usage));
  }

  public TraceSums minus(TraceSums other) {
    return new TraceSums(
        spans - other.spans,
        fragments - other.fragments,
        failedFragments - other.failedFragments,
        failedSteps - other.failedSteps,
        continuations - other.continuations,
        usage.minus(other.usage));
  }
}
