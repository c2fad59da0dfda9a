package dev.turnbook.quality.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.quality.suites.CaseDefinition;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunComparisonTest {
  private static final Tally PASSED = new Tally(1, 0, 0, 0, 0);
  private static final Tally FAILED = new Tally(0, 1, 0, 0, 0);
  private static final Tally FLAKY = new Tally(1, 1, 0, 0, 0);
  private static final Tally ERROR = new Tally(0, 0, 0, 1, 0);

  @Test
  void theChangesThatMatterMostComeFirst() {
    RunComparison comparison =
        RunComparison.of(
            run(
                "s",
                ran("good", PASSED),
                ran("gone", PASSED),
                ran("bad", FAILED),
                ran("down", PASSED),
                ran("chance", FLAKY),
                ran("mended", FAILED),
                ran("worse", PASSED)),
            run(
                "s",
                ran("good", PASSED),
                ran("new", FAILED),
                ran("bad", FAILED),
                ran("down", ERROR),
                ran("chance", PASSED),
                ran("mended", PASSED),
                ran("worse", FAILED)));

    assertThat(comparison.cases())
        .map(pair -> pair.id() + ' ' + pair.change().label())
        .containsExactly(
            "worse broken",
            "mended fixed",
            "chance flaky",
            "down unknown",
            "bad still-failing",
            "new added",
            "gone removed",
            "good still-passing");
    assertThat(comparison.shared().cases()).isEqualTo(5);
  }

  @Test
  void anEditedCaseIsMarkedAndLeftOutOfTheSharedFigures() {
    RunComparison comparison =
        RunComparison.of(run("s", ran("a", FAILED, "Hello")), run("s", ran("a", PASSED, "Bye")));

    assertThat(comparison.cases().get(0).edited()).isTrue();
    assertThat(comparison.shared().a().latencyP50Ms()).isNull();
  }

  @Test
  void runsOfTwoSuitesDoNotCompare() {
    assertThatThrownBy(() -> RunComparison.of(run("s"), run("t")))
        .hasMessageContaining("same suite");
  }

  private static RunReport.CaseReport ran(String id, Tally tests) {
    return ran(id, tests, "Hello");
  }

  private static RunReport.CaseReport ran(String id, Tally tests, String message) {
    List<RunFigures.Measured> measured =
        Collections.nCopies(
            tests.passed() + tests.failed(), new RunFigures.Measured(null, List.of(5)));
    return new RunReport.CaseReport(
        id,
        id,
        tests.verdict(),
        tests,
        RunFigures.of(measured),
        List.of(),
        CaseDefinition.ofScript(List.of(message)),
        measured);
  }

  private static RunReport run(String suite, RunReport.CaseReport... cases) {
    return new RunReport(
        new Run("r", suite, suite, 1, null, "ci", 1, Instant.EPOCH, Run.State.FINISHED, PASSED),
        RunReport.figuresOf(List.of(cases)),
        List.of(cases));
  }
}
