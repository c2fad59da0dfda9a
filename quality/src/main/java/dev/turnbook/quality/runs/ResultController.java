package dev.turnbook.quality.runs;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ResultController(TestMessages messages, TestChecks checks, ResultViews views) {
  @GetMapping("/results/{id}")
  @Needs(value = Scope.READ, or = Scope.TEST)
  ResultView read(Caller caller, @PathVariable String id) {
    return views.read(caller.workspace(), id);
  }

  @PostMapping("/results/{id}/messages")
  @Needs(Scope.TEST)
  TestMessages.Next next(Caller caller, @PathVariable String id, Body body)
      throws InterruptedException {
    return messages.next(caller, id, Exchange.readAll(JsonBody.read(body, "turns")));
  }

  @PostMapping("/results/{id}/check")
  @Needs(Scope.TEST)
  ResultView check(Caller caller, @PathVariable String id, Body body) throws InterruptedException {
    checks.check(caller.workspace(), id, TestChecks.Report.read(body.json()));
    return views.read(caller.workspace(), id);
  }
}
