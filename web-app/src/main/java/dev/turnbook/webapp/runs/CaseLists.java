package dev.turnbook.webapp.runs;

import dev.turnbook.quality.runs.ResultState;
import dev.turnbook.quality.runs.RunReport;
import dev.turnbook.quality.runs.Tally;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Orders and pages the cases of runs. */
public final class CaseLists {
  private static final int MOST_CASES = 100;
  private static final int MOST_TRIALS = 1000;

  private CaseLists() {}

  /** Cases of the same verdict keep the suite's order. */
  static List<RunReport.CaseReport> byAttention(List<RunReport.CaseReport> cases) {
    return cases.stream().sorted(Comparator.comparingInt(each -> rank(each.verdict()))).toList();
  }

  /** A page has fewer cases where each has many trials. */
  static <T> ListSlice<T> page(List<T> cases, int trialsPerCase, PageQuery query) {
    return ListSlice.of(cases, query, Math.min(MOST_CASES, MOST_TRIALS / trialsPerCase));
  }

  /** The first of the case's trials that ended worst. */
  public static RunReport.Trial mostTelling(RunReport.CaseReport report) {
    return Collections.min(report.results(), Comparator.comparingInt(trial -> rank(trial.state())));
  }

  private static int rank(Tally.Verdict verdict) {
    return switch (verdict) {
      case FAILED -> 0;
      case FLAKY -> 1;
      case ERROR -> 2;
      case UNDECIDED -> 3;
      case UNFINISHED -> 4;
      case PASSED -> 5;
    };
  }

  private static int rank(ResultState state) {
    return switch (state) {
      case FAILED -> 0;
      case ERROR -> 1;
      case UNDECIDED -> 2;
      case PASSED -> 3;
      case RUNNING, WAITING -> 4;
    };
  }
}
