package dev.turnbook.command.score;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record CommentController(CommentRecorder recorder) {
  record Receipt(String id, long version, String commentId) {}

  @PostMapping("/conversations/{id}/comments")
  @Needs(Scope.REVIEW)
  Receipt comment(Caller caller, @PathVariable String id, Body body) throws InterruptedException {
    long version = recorder.check(caller, id, body.json()).save();
    return new Receipt(id, version, Long.toString(version));
  }

  @DeleteMapping("/conversations/{id}/comments/{commentId}")
  @Needs(Scope.REVIEW)
  Receipt withdraw(Caller caller, @PathVariable String id, @PathVariable String commentId)
      throws InterruptedException {
    return new Receipt(id, recorder.withdraw(caller, id, commentId), commentId);
  }
}
