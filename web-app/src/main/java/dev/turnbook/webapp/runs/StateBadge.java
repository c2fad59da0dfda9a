package dev.turnbook.webapp.runs;

import dev.turnbook.quality.runs.ResultState;
import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.Tally;
import dev.turnbook.webapp.page.Formats;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How pages show the state of a test, a case or a run.
 *
 * @param mark a sign that tells the state where there is no room for the word
 * @param tone the badge's style
 */
public record StateBadge(String word, String mark, String tone) {
  private static final StateBadge PASSED = new StateBadge("Passed", "✓", "good");
  private static final StateBadge FAILED = new StateBadge("Failed", "✕", "bad");
  private static final StateBadge UNDECIDED = new StateBadge("Undecided", "?", "warn");
  private static final StateBadge ERROR = new StateBadge("Error", "!", "warn");
  private static final StateBadge RUNNING = new StateBadge("Running", "▸", "info");
  private static final StateBadge UNFINISHED = new StateBadge("Unfinished", "…", "");

  /** A test of a stopped run no longer waits or runs. */
  public static StateBadge of(ResultState state, Run run) {
    return (!state.hasEnded() && run.state() == Run.State.STOPPED) ? UNFINISHED : of(state);
  }

  public static StateBadge of(ResultState state) {
    return switch (state) {
      case WAITING -> new StateBadge("Waiting", "…", "");
      case RUNNING -> RUNNING;
      case PASSED -> PASSED;
      case FAILED -> FAILED;
      case UNDECIDED -> UNDECIDED;
      case ERROR -> ERROR;
    };
  }

  public static StateBadge of(Tally.Verdict verdict) {
    return switch (verdict) {
      case PASSED -> PASSED;
      case FAILED -> FAILED;
      case FLAKY -> new StateBadge("Flaky", "~", "warn");
      case UNDECIDED -> UNDECIDED;
      case ERROR -> ERROR;
      case UNFINISHED -> UNFINISHED;
    };
  }

  public static StateBadge of(Run.State state) {
    return switch (state) {
      case RUNNING -> RUNNING;
      case FINISHED -> new StateBadge("Finished", "", "");
      case STOPPED -> new StateBadge("Stopped", "", "warn");
    };
  }

  /** A badge for each state that a test is in, as in "3 passed". */
  public static List<StateBadge> counting(Tally tests) {
    return Stream.of(
            PASSED.times(tests.passed(), "passed"),
            FAILED.times(tests.failed(), "failed"),
            ERROR.times(tests.errors(), "with an error"),
            UNDECIDED.times(tests.undecided(), "undecided"),
            UNFINISHED.times(tests.unfinished(), "unfinished"))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<StateBadge> times(int count, String words) {
    return count == 0
        ? Optional.empty()
        : Optional.of(new StateBadge(Formats.number(count) + ' ' + words, mark, tone));
  }
}
