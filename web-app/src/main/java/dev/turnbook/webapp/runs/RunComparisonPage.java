package dev.turnbook.webapp.runs;

import com.google.common.collect.Multimaps;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.RunComparison;
import dev.turnbook.quality.runs.RunReports;
import dev.turnbook.quality.runs.RunStore;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Compares two runs of a suite, so that a team can choose between them. */
@RestController
public record RunComparisonPage(SuiteStore suites, RunStore runs, RunReports reports) {
  /** Each run on offer costs a count of its results. */
  private static final int OFFERED_RUNS = 30;

  /** {@code offered} are the suite's latest runs and the two that are compared, newest first. */
  public record Model(
      SignedInSession visit,
      RunComparison comparison,
      ListSlice<RunComparison.CasePair> cases,
      List<Run> offered) {

    public PageQuery place() {
      return PageQuery.NONE.with("a", comparison.a().id()).with("b", comparison.b().id());
    }

    /** The cases of this page, in their order. */
    public Map<RunComparison.Change, Collection<RunComparison.CasePair>> byChange() {
      return Multimaps.index(cases.items(), RunComparison.CasePair::change).asMap();
    }
  }

  @GetMapping(RunLinks.COMPARE)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> compare(SignedInSession visit, RawParameters raw) {
    PageQuery query = PageQuery.of(raw);
    if (!query.has("a") || !query.has("b")) {
      throw Refusal.invalid("A comparison needs two runs, with their ids as a and b");
    }
    RunComparison comparison = reports.compare(visit.workspace(), query.get("a"), query.get("b"));
    Run a = comparison.a();
    Run b = comparison.b();
    Set<Run> offered = new TreeSet<>(Comparator.comparingInt(Run::number).reversed());
    Collections.addAll(offered, a, b);
    offered.addAll(
        runs.of(suites.require(visit.workspace(), a.suiteId()), Integer.MAX_VALUE, OFFERED_RUNS));
    return Html.page(
        "runs/compare",
        new Model(
            visit,
            comparison,
            CaseLists.page(comparison.cases(), a.trials() + b.trials(), query),
            List.copyOf(offered)));
  }
}
