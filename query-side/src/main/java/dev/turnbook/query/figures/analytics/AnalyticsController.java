package dev.turnbook.query.figures.analytics;

import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record AnalyticsController(Analytics analytics) {

  @GetMapping("/analytics")
  @Needs(Scope.READ)
  Analysis.Result get(Caller caller, @RequestParam Map<String, String> query) {
    return analytics.analyse(caller.workspace(), query);
  }
}
