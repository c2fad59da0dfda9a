package dev.turnbook.query.conversation;

import dev.turnbook.query.paging.Page;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ConversationController {
  private final ConversationQueries conversations;

  ConversationController(ConversationQueries conversations) {
    this.conversations = conversations;
  }

  @GetMapping("/conversations")
  @Needs(Scope.READ)
  Page<ConversationSummary> list(Caller caller, @RequestParam Map<String, String> query) {
    return conversations.list(caller.workspace(), query);
  }

  @GetMapping("/conversations/{id}")
  @Needs(Scope.READ)
  ResponseEntity<ConversationView> get(Caller caller, @PathVariable String id) {
    ConversationView conversation = conversations.get(caller.workspace(), id);
    return ResponseEntity.ok()
        .eTag(Long.toString(conversation.summary().version()))
        .body(conversation);
  }
}
