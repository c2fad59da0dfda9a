package dev.turnbook.quality.ask;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record QuestionController(Questions questions) {
  record Connections(List<ModelConnection> items) {}

  @PostMapping("/conversations/{id}/questions")
  @Needs(Scope.READ)
  Answer ask(Caller caller, @PathVariable String id, Body body) throws InterruptedException {
    JsonBody json = JsonBody.read(body, "question", "integration", "model");
    return questions.ask(
        caller,
        id,
        new Question(json.text("question"), json.text("integration"), json.text("model")));
  }

  @GetMapping("/model-connections")
  @Needs(value = Scope.READ, readModel = false)
  Connections connections(Caller caller) {
    return new Connections(questions.connections(caller.workspace()));
  }
}
