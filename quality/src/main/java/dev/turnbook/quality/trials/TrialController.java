package dev.turnbook.quality.trials;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.query.paging.Page;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record TrialController(
    JudgeStore judges, Trials trials, Estimates estimates, TrialReports reports) {

  @PostMapping("/judges/{id}/trials/estimate")
  @Needs(Scope.ADMIN)
  Estimate estimate(Caller caller, @PathVariable String id, Body body) {
    Judge found = find(caller, id);
    return estimates.of(found, TrialRequest.read(body.json(), found));
  }

  @PostMapping("/judges/{id}/trials")
  @ResponseStatus(HttpStatus.CREATED)
  @Needs(Scope.ADMIN)
  Trial start(Caller caller, @PathVariable String id, Body body) {
    Judge found = find(caller, id);
    return trials.start(found, TrialRequest.read(body.json(), found));
  }

  @GetMapping("/judges/{id}/trials")
  @Needs(Scope.ADMIN)
  Page<Trial> list(Caller caller, @PathVariable String id) {
    return new Page<>(trials.of(find(caller, id)), null);
  }

  @GetMapping("/judges/{id}/trials/{trial}")
  @Needs(Scope.ADMIN)
  TrialReport read(Caller caller, @PathVariable String id, @PathVariable String trial) {
    Judge found = find(caller, id);
    return reports.of(found, trials.require(found, trial));
  }

  @PostMapping("/judges/{id}/trials/{trial}/cancel")
  @Needs(Scope.ADMIN)
  Trial cancel(Caller caller, @PathVariable String id, @PathVariable String trial) {
    return trials.cancel(find(caller, id), trial);
  }

  @DeleteMapping("/judges/{id}/trials/{trial}")
  @Needs(Scope.ADMIN)
  Trial delete(Caller caller, @PathVariable String id, @PathVariable String trial) {
    return trials.delete(find(caller, id), trial);
  }

  private Judge find(Caller caller, String id) {
    return judges.require(caller.workspace(), id);
  }
}
