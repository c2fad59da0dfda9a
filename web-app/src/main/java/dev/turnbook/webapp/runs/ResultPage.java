package dev.turnbook.webapp.runs;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.runs.ResultFinder;
import dev.turnbook.quality.runs.ResultView;
import dev.turnbook.quality.runs.ResultViews;
import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.RunReport;
import dev.turnbook.quality.runs.RunStore;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Shows one trial of a case: its assertions, and its chat with the steps. */
@RestController
public record ResultPage(ResultViews views, ResultFinder finder, RunStore runs) {

  /** {@code trials} are all of the case in this run, with this one. */
  public record Model(
      SignedInSession visit,
      Run run,
      ResultView result,
      List<RunReport.Trial> trials,
      ResultChat chat) {}

  @GetMapping(RunLinks.RESULTS + "/{id}")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> result(
      SignedInSession visit, Disclosure disclosure, @PathVariable String id, RawParameters raw) {
    ResultView result = views.read(visit.workspace(), id);
    result.disclose(disclosure);
    return Html.page(
        "runs/result",
        new Model(
            visit,
            runs.require(visit.workspace(), result.runId()),
            result,
            finder.trialsBeside(result),
            new ResultChat(result, PageQuery.of(raw))));
  }
}
