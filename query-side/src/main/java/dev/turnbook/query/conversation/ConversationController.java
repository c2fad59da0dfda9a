package dev.turnbook.query.conversation;

import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
record ConversationController(
    ConversationQueries conversations,
    PastConversations past,
    TurnPages turns,
    WorkspacePrices prices) {

  @GetMapping("/conversations")
  @Needs(Scope.READ)
  Page<ListedConversation> list(Caller caller, RawParameters raw) {
    return conversations.list(
        caller.workspace(),
        PageRequest.parse(raw),
        ConversationFilter.parse(raw),
        ConversationSort.parse(raw));
  }

  @GetMapping("/conversations/{id}")
  @Needs(Scope.READ)
  ResponseEntity<ConversationView> get(Caller caller, @PathVariable String id, RawParameters raw) {
    ConversationQuery query = ConversationQuery.parse(raw);
    // A new price changes the answer and not the version, and must not meet a 304.
    String priced = prices.revisionOf(caller.workspace()).map("-%.8s"::formatted).orElse("");
    ConversationView conversation = find(caller.workspace(), id, query);
    return ResponseEntity.ok()
        .eTag(conversation.summary().version() + priced)
        .body(conversation.in(query.detail()));
  }

  @GetMapping("/conversations/{id}/turns")
  @Needs(Scope.READ)
  Page<Detail.ShownTurn> turns(Caller caller, @PathVariable String id, RawParameters raw) {
    return turns.list(caller.workspace(), id, PageRequest.parse(raw), Detail.parse(raw));
  }

  @GetMapping("/conversations/{id}/diff")
  @Needs(Scope.READ)
  ConversationDiff diff(Caller caller, @PathVariable String id, RawParameters raw) {
    long latest = past.latestVersion(caller.workspace(), id);
    return past.diff(caller.workspace(), id, VersionRange.parse(raw, latest));
  }

  private ConversationView find(String workspace, String id, ConversationQuery query) {
    if (query.version() != null) {
      return past.atVersion(workspace, id, query.version());
    }
    return query.asOf() == null
        ? conversations.get(workspace, id)
        : past.atTime(workspace, id, query.asOf());
  }
}
