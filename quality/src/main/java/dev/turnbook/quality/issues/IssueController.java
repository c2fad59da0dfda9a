package dev.turnbook.quality.issues;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record IssueController(IssueQueries issues, Triage triage) {

  @GetMapping("/issues")
  @Needs(Scope.READ)
  IssueQueries.Listed list(Caller caller, RawParameters raw) {
    return issues.list(caller.workspace(), IssueQuery.parse(raw), PageRequest.parse(raw));
  }

  @GetMapping("/issues/{id}")
  @Needs(Scope.READ)
  IssueQueries.Detailed read(Caller caller, @PathVariable String id, RawParameters raw) {
    return issues.read(caller.workspace(), id, Periods.zone(raw));
  }

  @PatchMapping("/issues/{id}")
  @Needs(Scope.REVIEW)
  IssueQueries.Detailed change(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    JsonBody json = JsonBody.read(body, "state", "title");
    triage.change(
        caller,
        id,
        IssueChange.parse(
            json.has("state") ? json.text("state") : null,
            json.has("title") ? json.text("title") : null));
    return issues.afterDecision(caller.workspace(), id);
  }

  @PostMapping("/issues/{id}/merge")
  @Needs(Scope.REVIEW)
  IssueQueries.Detailed merge(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    triage.merge(caller, id, JsonBody.read(body, "issues").texts("issues"));
    return issues.afterDecision(caller.workspace(), id);
  }

  @PostMapping("/issues/{id}/unmerge")
  @Needs(Scope.REVIEW)
  IssueQueries.Detailed unmerge(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    triage.unmerge(caller, id, JsonBody.read(body, "cause").text("cause"));
    return issues.afterDecision(caller.workspace(), id);
  }
}
