package dev.turnbook.query.figures.compare;

import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record CompareController(Comparisons comparisons) {

  @GetMapping("/compare")
  @Needs(Scope.READ)
  Comparison get(Caller caller, RawParameters raw) {
    return comparisons.compare(caller.workspace(), CompareQuery.parse(raw));
  }
}
