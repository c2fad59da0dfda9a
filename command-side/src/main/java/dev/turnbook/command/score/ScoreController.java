package dev.turnbook.command.score;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.privacy.masking.Masker;
import dev.turnbook.command.privacy.masking.Masking;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.score.Score;
import java.util.Optional;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ScoreController(ScoreRecorder recorder, Masking masking) {

  record Receipt(String id, long version) {}

  @PostMapping("/conversations/{id}/scores")
  @Needs(Scope.INGEST)
  Receipt score(Caller caller, @PathVariable String id, Body body) {
    Optional<Masker> masker = masking.of(caller.workspace());
    Score score = ScoreBody.read(body, text -> masker.map(rules -> rules.text(text)).orElse(text));
    return new Receipt(id, recorder.record(caller, id, score));
  }
}
