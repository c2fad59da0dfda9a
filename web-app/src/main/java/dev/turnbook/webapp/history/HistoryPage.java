package dev.turnbook.webapp.history;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.application.audit.ConversationVerifier;
import dev.turnbook.application.audit.Verdict;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Lists what happened to a chat, and checks that record on request. */
@RestController
public record HistoryPage(ReadModel readModel, ConversationVerifier verifier) {

  /** {@code verdict} is absent unless it was asked for. */
  public record Model(
      SignedInSession visit,
      ChatWithHistory chat,
      PageQuery query,
      EventTimeline timeline,
      @Nullable Verdict verdict) {}

  @GetMapping(Links.CONVERSATIONS + "/{id}/history")
  @Needs(Scope.READ)
  ResponseEntity<byte[]> history(
      SignedInSession visit, @PathVariable String id, @RequestParam Map<String, String> fields) {
    ChatWithHistory chat = ChatWithHistory.find(readModel, visit, id);
    PageQuery query = new PageQuery(fields);
    EventTimeline timeline =
        EventTimeline.read(
            readModel,
            id,
            EventTimeline.View.parse(query.get("show")),
            query.number("before", Long.MAX_VALUE));
    Verdict verdict = query.has("verify") ? verifier.verify(id) : null;
    return Html.page(
        "history/page", new Model(visit, chat, query.without("verify"), timeline, verdict));
  }
}
