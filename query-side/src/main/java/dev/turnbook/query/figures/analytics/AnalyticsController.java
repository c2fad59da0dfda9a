package dev.turnbook.query.figures.analytics;

import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record AnalyticsController(Analytics analytics) {
  @GetMapping("/analytics")
  @Needs(Scope.READ)
  Analytics.Result get(Caller caller, RawParameters raw) {
    return analytics.analyse(caller.workspace(), Grouping.parse(raw), FigureQuery.parse(raw));
  }
}
