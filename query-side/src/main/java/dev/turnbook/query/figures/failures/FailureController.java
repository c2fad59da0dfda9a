package dev.turnbook.query.figures.failures;

import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record FailureController(FailureQueries failures) {

  @GetMapping("/failures")
  @Needs(Scope.READ)
  FailureQueries.Result list(Caller caller, @RequestParam Map<String, String> query) {
    return failures.list(caller.workspace(), query);
  }
}
