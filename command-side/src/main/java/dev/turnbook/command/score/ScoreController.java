package dev.turnbook.command.score;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.score.Score;
import java.util.Map;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ScoreController(ScoreRecorder recorder) {
  record Receipt(String id, long version) {}

  @PostMapping("/conversations/{id}/scores")
  @Needs(value = Scope.INGEST, or = Scope.REVIEW)
  Receipt score(Caller caller, @PathVariable String id, Body body) throws InterruptedException {
    return new Receipt(id, recorder.check(caller, id, body.json()).save());
  }

  @DeleteMapping("/conversations/{id}/scores/{name}")
  @Needs(value = Scope.INGEST, or = Scope.REVIEW)
  Receipt withdraw(
      Caller caller,
      @PathVariable String id,
      @PathVariable String name,
      @RequestParam Map<String, String> query)
      throws InterruptedException {
    return new Receipt(
        id, recorder.withdraw(caller, id, new Score.Subject(name, Targets.of(query))));
  }
}
