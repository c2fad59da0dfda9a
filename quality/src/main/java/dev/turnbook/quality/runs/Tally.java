package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.collect.Multiset;
import java.util.Locale;

/** How many tests are in each state. */
public record Tally(int passed, int failed, int undecided, int errors, int unfinished) {
  /** What the trials of one case come to. */
  public enum Verdict {
    PASSED,
    FAILED,
    /** Some trials passed, and some failed. */
    FLAKY,
    UNDECIDED,
    ERROR,
    UNFINISHED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Tally of(Multiset<ResultState> states) {
    return new Tally(
        states.count(ResultState.PASSED),
        states.count(ResultState.FAILED),
        states.count(ResultState.UNDECIDED),
        states.count(ResultState.ERROR),
        states.count(ResultState.WAITING) + states.count(ResultState.RUNNING));
  }

  public int total() {
    return passed + failed + undecided + errors + unfinished;
  }

  public Verdict verdict() {
    if (failed > 0) {
      return passed > 0 ? Verdict.FLAKY : Verdict.FAILED;
    }
    if (unfinished > 0) {
      return Verdict.UNFINISHED;
    }
    return errors > 0 ? Verdict.ERROR : undecided > 0 ? Verdict.UNDECIDED : Verdict.PASSED;
  }
}
