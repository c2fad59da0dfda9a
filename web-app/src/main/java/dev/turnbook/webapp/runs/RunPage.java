package dev.turnbook.webapp.runs;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.RunFigures;
import dev.turnbook.quality.runs.RunReport;
import dev.turnbook.quality.runs.RunReports;
import dev.turnbook.quality.runs.RunStore;
import dev.turnbook.quality.runs.Runs;
import dev.turnbook.quality.runs.Tally;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a run case by case, and deletes it. */
@RestController
public record RunPage(SuiteStore suites, RunStore store, Runs runs, RunReports reports) {
  private static final String ROUTE = RunLinks.RUNS + "/{id}";

  /** {@code other} is the run before this one, or else the suite's latest. */
  public record Model(
      SignedInSession visit,
      Run run,
      RunFigures figures,
      ListSlice<RunReport.CaseReport> cases,
      long flakyCases,
      @Nullable Run other) {

    /** From the earlier run to the later. */
    public String comparisonWith(Run that) {
      return that.number() < run.number()
          ? RunLinks.comparison(that.id(), run.id())
          : RunLinks.comparison(run.id(), that.id());
    }
  }

  @GetMapping(ROUTE)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> run(SignedInSession visit, @PathVariable String id, RawParameters raw) {
    RunReport report = reports.of(visit.workspace(), id);
    Run run = report.run();
    Suite suite = suites.require(visit.workspace(), run.suiteId());
    return Html.page(
        "runs/run",
        new Model(
            visit,
            run,
            report.figures(),
            CaseLists.page(CaseLists.byAttention(report.cases()), run.trials(), PageQuery.of(raw)),
            report.cases().stream().filter(each -> each.verdict() == Tally.Verdict.FLAKY).count(),
            latest(suite, run.number())
                .or(() -> latest(suite, Integer.MAX_VALUE))
                .filter(other -> !other.id().equals(id))
                .orElse(null)));
  }

  /** The tally alone, which a running run's page polls, since it needs no traces. */
  @GetMapping(ROUTE + "/progress")
  @Needs(Scope.READ)
  @Needs.Unlogged
  ResponseEntity<byte[]> progress(SignedInSession visit, @PathVariable String id) {
    return Html.page("runs/progress", store.require(visit.workspace(), id));
  }

  @PostMapping(ROUTE + "/delete")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> delete(SignedInSession visit, @PathVariable String id) {
    Run run = runs.delete(visit.workspace(), id);
    return Notices.done(RunLinks.suite(run), "Run %d was deleted.".formatted(run.number()));
  }

  private Optional<Run> latest(Suite suite, int belowNumber) {
    return store.of(suite, belowNumber, 1).stream().findFirst();
  }
}
