package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.quality.suites.CaseDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run, case by case. It holds no words of any chat. */
public record RunReport(@JsonUnwrapped Run run, RunFigures figures, List<CaseReport> cases) {
  /** A case's trials in one run. */
  public record CaseReport(
      String id,
      String name,
      Tally.Verdict verdict,
      Tally tests,
      RunFigures figures,
      List<Trial> results,
      @JsonIgnore CaseDefinition definition,
      @JsonIgnore List<RunFigures.Measured> measured) {}

  /** {@code id} is the result's. */
  public record Trial(String id, int trial, ResultState state, @Nullable Integer firstWrongTurn) {}

  static RunFigures figuresOf(List<CaseReport> cases) {
    return RunFigures.of(cases.stream().flatMap(each -> each.measured.stream()).toList());
  }
}
