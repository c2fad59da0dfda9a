package dev.turnbook.cli.runner;

import dev.turnbook.cli.suites.RunWords;
import java.time.Duration;
import java.util.List;

/** How a run's tests ended, in the suite's order. */
public record RunOutcome(String suite, String startedAt, Duration took, List<TestOutcome> tests) {
  /** The exit code when nothing failed, but something could not be run or decided. */
  public static final int INCONCLUSIVE = 2;

  public int exitCode() {
    if (count(TestOutcome.State.FAILED) > 0) {
      return 1;
    }
    return count(TestOutcome.State.PASSED) == tests.size() ? 0 : INCONCLUSIVE;
  }

  int count(TestOutcome.State state) {
    return (int) tests.stream().filter(test -> test.state() == state).count();
  }

  String tally() {
    return RunWords.tally(
        count(TestOutcome.State.PASSED),
        count(TestOutcome.State.FAILED),
        count(TestOutcome.State.UNDECIDED),
        count(TestOutcome.State.ERROR),
        0);
  }
}
