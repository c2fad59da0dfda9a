package dev.turnbook.webapp.list;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationQueries;
import dev.turnbook.query.conversation.ListedConversation;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists conversations, with its search, filters and page in the address. */
@RestController
public record ListPage(ConversationQueries conversations) {

  /**
   * What the page shows.
   *
   * @param error why the filters were refused
   * @param serverUrl for the lines that send a first trace
   */
  public record Model(
      SignedInSession visit,
      ListFilters filters,
      Page<ListedConversation> page,
      @Nullable String error,
      String serverUrl) {}

  @GetMapping(Links.CONVERSATIONS)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> list(SignedInSession visit, Disclosure disclosure, RawParameters raw) {
    ListFilters filters = new ListFilters(PageQuery.of(raw));
    // The form's way of writing a query has empty fields, which would clutter a shared address.
    if (!filters.query().values().equals(raw.values())) {
      return Html.redirect(filters.query().on(Links.CONVERSATIONS));
    }
    String serverUrl = Links.serverUrl();
    try {
      RawParameters asked = filters.inApiTerms();
      Page<ListedConversation> page =
          conversations.list(
              visit.workspace(), PageRequest.parse(asked), ConversationFilter.parse(asked));
      page.disclose(disclosure);
      return Html.page("list/page", new Model(visit, filters, page, null, serverUrl));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "list/page",
          new Model(visit, filters, new Page<>(List.of(), null), refusal.detail(), serverUrl));
    }
  }
}
