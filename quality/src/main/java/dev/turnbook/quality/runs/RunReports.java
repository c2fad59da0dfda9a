package dev.turnbook.quality.runs;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.query.conversation.testtrace.TestQueries;
import dev.turnbook.query.price.PricedUsage;
import dev.turnbook.query.price.WorkspacePrices;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Sums up runs. Usage is read from the traces as they are now, at the prices in force. */
@Component
public final class RunReports {
  private final RunStore runs;
  private final ResultStore results;
  private final TestQueries tests;
  private final WorkspacePrices prices;

  RunReports(RunStore runs, ResultStore results, TestQueries tests, WorkspacePrices prices) {
    this.runs = runs;
    this.results = results;
    this.tests = tests;
    this.prices = prices;
  }

  public RunReport of(String workspace, String id) {
    Run run = runs.require(workspace, id);
    List<ResultStore.Outline> all = results.of(id);
    Map<String, PricedUsage> usages =
        tests.usages(
            workspace,
            all.stream()
                .filter(trial -> trial.state().wasPlayed())
                .map(ResultStore.Outline::id)
                .toList(),
            prices.of(workspace));
    ListMultimap<String, ResultStore.Outline> byCase =
        Multimaps.index(
            all.stream().sorted(Comparator.comparingInt(ResultStore.Outline::trial)).toList(),
            ResultStore.Outline::caseId);
    List<RunReport.CaseReport> cases =
        runs.cases(id).stream().map(each -> report(each, byCase.get(each.id()), usages)).toList();
    return new RunReport(run, RunReport.figuresOf(cases), cases);
  }

  public RunComparison compare(String workspace, String a, String b) {
    return RunComparison.of(of(workspace, a), of(workspace, b));
  }

  private static RunReport.CaseReport report(
      TestCase ran, List<ResultStore.Outline> trials, Map<String, PricedUsage> usages) {
    Tally tally =
        Tally.of(HashMultiset.create(Lists.transform(trials, ResultStore.Outline::state)));
    List<RunFigures.Measured> measured =
        trials.stream()
            .filter(trial -> trial.state().wasPlayed())
            .map(trial -> new RunFigures.Measured(usages.get(trial.id()), trial.latencies()))
            .toList();
    return new RunReport.CaseReport(
        ran.id(),
        ran.name(),
        tally.verdict(),
        tally,
        RunFigures.of(measured),
        trials.stream()
            .map(
                trial ->
                    new RunReport.Trial(
                        trial.id(),
                        trial.trial(),
                        trial.state(),
                        trial.firstWrongTurn() == 0 ? null : trial.firstWrongTurn()))
            .toList(),
        ran.definition(),
        measured);
  }
}
