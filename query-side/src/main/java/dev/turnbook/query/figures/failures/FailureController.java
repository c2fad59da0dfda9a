package dev.turnbook.query.figures.failures;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record FailureController(FailureQueries failures) {

  @GetMapping("/failures")
  @Needs(Scope.READ)
  FailureQueries.Result list(Caller caller, RawParameters raw) {
    return failures.list(
        caller.workspace(),
        PageRequest.parse(raw),
        FigureQuery.parse(raw),
        raw.matching("of", FailureCause.ID_FORM, "the id of one of the totals").orElse(null));
  }
}
