package dev.turnbook.application.pull;

import dev.turnbook.command.http.body.Body;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.query.conversation.ConversationView;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record LookupController(ConversationLookup lookup) {

  @PostMapping("/conversations/lookup")
  @Needs(Scope.READ)
  ResponseEntity<ConversationView> lookUp(Caller caller, Disclosure disclosure, Body body)
      throws InterruptedException {
    String externalId = JsonBody.read(body, "externalId").id("externalId");
    disclosure.filter("externalId", externalId);
    ConversationView conversation = lookup.find(caller, externalId);
    return ResponseEntity.ok()
        .eTag(Long.toString(conversation.summary().version()))
        .body(conversation);
  }
}
