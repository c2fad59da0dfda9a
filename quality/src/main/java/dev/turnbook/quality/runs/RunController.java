package dev.turnbook.quality.runs;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record RunController(SuiteStore suites, RunStore store, Runs runs, RunReports reports) {
  private static final Pattern RUN_NUMBER = Pattern.compile("\\d{1,9}");

  @PostMapping("/suites/{id}/runs")
  @ResponseStatus(HttpStatus.CREATED)
  @Needs(Scope.TEST)
  RunReport begin(Caller caller, @PathVariable String id, Body body) {
    return reports.of(
        caller.workspace(), runs.begin(caller, id, RunRequest.read(body.json())).id());
  }

  @GetMapping("/suites/{id}/runs")
  @Needs(value = Scope.READ, or = Scope.TEST, readModel = false)
  Page<Run> list(Caller caller, @PathVariable String id, RawParameters raw) {
    Suite suite = suites.require(caller.workspace(), id);
    Paging paging = new Paging("runs", PageRequest.parse(raw));
    int below =
        paging
            .after(RUN_NUMBER)
            .map(last -> Integer.parseInt(last.group()))
            .orElse(Integer.MAX_VALUE);
    return paging.page(
        store.of(suite, below, paging.rowsToFetch()), run -> Integer.toString(run.number()));
  }

  @GetMapping("/runs/{id}")
  @Needs(value = Scope.READ, or = Scope.TEST)
  RunReport read(Caller caller, @PathVariable String id) {
    return reports.of(caller.workspace(), id);
  }

  @GetMapping("/runs/{a}/compare/{b}")
  @Needs(value = Scope.READ, or = Scope.TEST)
  RunComparison compare(Caller caller, @PathVariable String a, @PathVariable String b) {
    return reports.compare(caller.workspace(), a, b);
  }

  @PostMapping("/runs/{id}/stop")
  @Needs(Scope.TEST)
  Run stop(Caller caller, @PathVariable String id) {
    return runs.stop(caller.workspace(), id);
  }

  @DeleteMapping("/runs/{id}")
  @Needs(Scope.REVIEW)
  Run delete(Caller caller, @PathVariable String id) {
    return runs.delete(caller.workspace(), id);
  }
}
