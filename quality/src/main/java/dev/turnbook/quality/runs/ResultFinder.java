package dev.turnbook.quality.runs;

import dev.turnbook.application.database.Database;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** Answers pages' small questions about results, without reading any words or traces. */
@Component
public record ResultFinder(Database db) {

  /** Whether a test is a run's result. */
  public boolean isResult(String workspace, String testId) {
    return db.number(
            """
            SELECT count(*) FROM test_result JOIN suite_run ON suite_run.id = run_id JOIN suite ON suite.id = suite_id
            WHERE test_result.id = ? AND workspace = ?""",
            testId,
            workspace)
        > 0;
  }

  /** All trials of the result's case in its run, in their order. */
  public List<RunReport.Trial> trialsBeside(ResultView result) {
    return db
        .sql(
            "SELECT id, trial, state, first_wrong_turn FROM test_result WHERE run_id = ? AND case_id = ?")
        .params(result.runId(), result.testCase().id())
        .query(
            (row, n) ->
                new RunReport.Trial(
                    row.getString("id"),
                    row.getInt("trial"),
                    ResultState.valueOf(row.getString("state")),
                    row.getInt("first_wrong_turn") == 0 ? null : row.getInt("first_wrong_turn")))
        .list()
        .stream()
        .sorted(Comparator.comparingInt(RunReport.Trial::trial))
        .toList();
  }
}
