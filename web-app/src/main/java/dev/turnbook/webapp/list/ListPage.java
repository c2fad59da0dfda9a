package dev.turnbook.webapp.list;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.FailureCauses;
import dev.turnbook.query.conversation.FirstWords;
import dev.turnbook.query.conversation.ListBrowser;
import dev.turnbook.query.conversation.ListRequest;
import dev.turnbook.query.conversation.ListedConversation;
import dev.turnbook.query.conversation.MatchCounter;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.parameters.Choices;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.firsttrace.FirstTracePage;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import jakarta.servlet.http.HttpServletRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists conversations, with its search, filters and page in the address. */
@RestController
public record ListPage(
    ListBrowser browser,
    MatchCounter counter,
    FirstWords firstWords,
    FailureCauses causes,
    SignalConditions signalConditions,
    FirstTracePage firstTrace) {

  /**
   * What the page shows: results, or else a problem.
   *
   * @param conditions the filters in force; none while they are refused
   * @param counted what each row's {@code matches} counts, in the singular; null where the list has
   *     no filter on turns
   */
  public record Model(
      SignedInSession visit,
      ListFilters filters,
      List<NearMiss> nearMisses,
      List<Condition> conditions,
      @Nullable String counted,
      @Nullable ListResults results,
      @Nullable FilterProblem problem) {

    public String title() {
      String asked = conditions.stream().map(Condition::phrase).collect(Collectors.joining(", "));
      return asked.isEmpty() ? "Conversations" : GroupKeys.shortened(asked) + " · Conversations";
    }
  }

  @GetMapping(Links.CONVERSATIONS)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> list(
      SignedInSession visit, Disclosure disclosure, RawParameters raw, HttpServletRequest request) {
    PageQuery address = ListFilters.tidied(raw);
    if (!address.values().equals(raw.values())) {
      return Html.redirect(address.on(Links.CONVERSATIONS));
    }
    ListFilters filters = new ListFilters(address, ViewerZone.ofBrowser(request));
    Optional<FilterProblem> problem = FilterProblem.between(filters);
    if (problem.isPresent()) {
      return refuse(400, visit, filters, problem.get());
    }
    try {
      return show(visit, disclosure, address, filters);
    } catch (Refusal refusal) {
      return refuse(refusal.reason().status(), visit, filters, FilterProblem.of(refusal));
    }
  }

  private ResponseEntity<byte[]> show(
      SignedInSession visit, Disclosure disclosure, PageQuery address, ListFilters filters) {
    ListRequest list = filters.request(visit.workspace());
    String cursor = address.values().get(ListPlace.CURSOR);
    String marked = address.get(ListPlace.MARKED);
    ListBrowser.Sheet sheet =
        marked.isEmpty() ? browser.open(list, cursor) : browser.openAt(list, cursor, marked);
    int index = sheet.indexOf(marked);
    String notice = null;
    if (index < 0 && !marked.isEmpty()) {
      notice = "The chat that you came from is no longer in this list.";
    } else if (index >= 0 && address.has(ListPlace.STEP)) {
      boolean forward =
          Choices.parse(ListPlace.STEP, address.get(ListPlace.STEP), ListPlace.Step.values())
              == ListPlace.Step.NEXT;
      Optional<ListBrowser.Neighbour> neighbour =
          forward ? browser.next(list, sheet, index) : browser.previous(list, sheet, index);
      if (neighbour.isPresent()) {
        ListPlace place = ListPlace.of(filters, neighbour.get().cursor());
        return Html.redirect(ChatRow.link(neighbour.get().item(), search(list), place));
      }
      notice = "That was the %s chat of this list.".formatted(forward ? "last" : "first");
    }
    boolean nothingMatches = sheet.isWholeList() && sheet.page().items().isEmpty();
    if (nothingMatches && !filters.isFiltered()) {
      return firstTrace.show(visit, Draft.NONE);
    }
    sheet.page().disclose(disclosure);
    List<Condition> conditions = new ArrayList<>(ChatConditions.of(filters));
    conditions.addAll(signalConditions.of(list.workspace(), list.filter().signal()));
    TurnConditions turns =
        TurnConditions.of(filters, list.filter(), id -> causes.withId(list.workspace(), id));
    conditions.addAll(turns.conditions());
    EmptyResult empty =
        nothingMatches
            ? EmptyResult.of(
                filters, conditions, some -> counter.count(list.workspace(), some.parse()))
            : null;
    ListResults results =
        new ListResults(
            filters, sheet, rows(list, filters, sheet), count(list, sheet), marked, notice, empty);
    return Html.page(
        "list/page",
        new Model(
            visit,
            filters,
            NearMiss.among(address, filters),
            conditions,
            turns.counted(),
            results,
            null));
  }

  private List<ChatRow> rows(ListRequest list, ListFilters filters, ListBrowser.Sheet sheet) {
    List<ListedConversation> items = sheet.page().items();
    Map<String, String> words =
        firstWords.of(items.stream().map(item -> item.summary().id()).toList());
    SearchQuery search = search(list);
    ListPlace place = ListPlace.of(filters, sheet.cursor());
    return items.stream()
        .map(item -> ChatRow.of(item, words.get(item.summary().id()), search, place))
        .toList();
  }

  /** A count that stopped early may know of fewer conversations than the page shows. */
  private MatchCounter.Count count(ListRequest list, ListBrowser.Sheet sheet) {
    MatchCounter.Count shown =
        new MatchCounter.Count(sheet.page().items().size(), sheet.isWholeList());
    return shown.exact()
        ? shown
        : counter
            .count(list.workspace(), list.filter())
            .filter(count -> count.exact() || count.number() > shown.number())
            .orElse(shown);
  }

  private static @Nullable SearchQuery search(ListRequest list) {
    String search = list.filter().search();
    return search == null ? null : SearchQuery.parse(list.workspace(), search);
  }

  private static ResponseEntity<byte[]> refuse(
      int status, SignedInSession visit, ListFilters filters, FilterProblem problem) {
    return Html.page(
        status, "list/page", new Model(visit, filters, List.of(), List.of(), null, null, problem));
  }
}
