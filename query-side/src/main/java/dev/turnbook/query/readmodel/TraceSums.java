package dev.turnbook.query.readmodel;

/**
 * Sums over a chat's traces, kept up by adding and subtracting single traces.
 *
 * @param fragments turns before those of several traces are joined
 * @param wordlessFragments those that have no words and have not expired
 * @param continuations fragments that may join an earlier one
 */
public record TraceSums(
    long spans, long fragments, long failedFragments, long wordlessFragments, long continuations) {
  public static final TraceSums ZERO = new TraceSums(0, 0, 0, 0, 0);

  public static TraceSums of(TraceRow trace) {
    long failed = 0;
    long wordless = 0;
    long continuations = 0;
    for (TurnOutline turn : trace.turns()) {
      failed += turn.failed() ? 1 : 0;
      wordless += turn.hasWords() || trace.expired() ? 0 : 1;
      continuations += turn.link().continues().isEmpty() ? 0 : 1;
    }
    return new TraceSums(trace.spans(), trace.turns().size(), failed, wordless, continuations);
  }

  public TraceSums plus(TraceSums other) {
    return new TraceSums(
        spans + other.spans,
        fragments + other.fragments,
        failedFragments + other.failedFragments,
        wordlessFragments + other.wordlessFragments,
        continuations + other.continuations);
  }

  public TraceSums minus(TraceSums other) {
    return new TraceSums(
        spans - other.spans,
        fragments - other.fragments,
        failedFragments - other.failedFragments,
        wordlessFragments - other.wordlessFragments,
        continuations - other.continuations);
  }
}
