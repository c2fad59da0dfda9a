package dev.turnbook.quality.insights;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.quality.issues.Analysis;
import dev.turnbook.quality.models.ModelChoice;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record InsightController(Analyst analyst, TopicRuns runs) {
  /** {@code run} is absent until topics were asked for. */
  record LatestRun(@Nullable TopicRun run) {}

  @PostMapping("/issues/{id}/analysis")
  @Needs(Scope.REVIEW)
  Analysis analyse(Caller caller, @PathVariable String id, Body body) throws InterruptedException {
    return analyst.analyse(
        caller, id, ModelChoice.read(JsonBody.read(body, "integration", "model")));
  }

  @PostMapping("/topics")
  @ResponseStatus(HttpStatus.ACCEPTED)
  @Needs(Scope.ADMIN)
  LatestRun findTopics(Caller caller, Body body) {
    return new LatestRun(runs.start(caller, TopicRequest.read(body)));
  }

  @GetMapping("/topics")
  @Needs(Scope.ADMIN)
  LatestRun latestRun(Caller caller) {
    return new LatestRun(runs.latest(caller.workspace()).orElse(null));
  }
}
