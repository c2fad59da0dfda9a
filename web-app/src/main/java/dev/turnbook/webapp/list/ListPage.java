package dev.turnbook.webapp.list;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationQueries;
import dev.turnbook.query.conversation.ConversationSort;
import dev.turnbook.query.conversation.FailureCauses;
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
public record ListPage(ConversationQueries conversations, FailureCauses causes) {

  /**
   * What the page shows.
   *
   * @param error why the filters were refused
   * @param serverUrl for the lines that send a first trace
   */
  public record Model(
      SignedInSession visit,
      ListFilters filters,
      TurnConditions turns,
      Page<ListedConversation> page,
      @Nullable String error,
      String serverUrl) {
    /** The sum of the page's {@code matches}. */
    public long matches() {
      return page.items().stream().mapToLong(item -> requireNonNullElse(item.matches(), 0L)).sum();
    }

    public boolean isWholeList() {
      return page.nextCursor() == null && !filters.query().has("cursor");
    }
  }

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
      ConversationFilter filter = ConversationFilter.parse(asked);
      Page<ListedConversation> page =
          conversations.list(
              visit.workspace(), PageRequest.parse(asked), filter, ConversationSort.parse(asked));
      page.disclose(disclosure);
      TurnConditions turns =
          TurnConditions.of(filters.query(), filter, id -> causes.withId(visit.workspace(), id));
      return Html.page("list/page", new Model(visit, filters, turns, page, null, serverUrl));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "list/page",
          new Model(
              visit,
              filters,
              TurnConditions.NONE,
              new Page<>(List.of(), null),
              refusal.detail(),
              serverUrl));
    }
  }
}
