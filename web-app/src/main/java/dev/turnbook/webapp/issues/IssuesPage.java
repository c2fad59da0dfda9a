package dev.turnbook.webapp.issues;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.issues.IssueQueries;
import dev.turnbook.quality.issues.IssueQuery;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists issues. With {@code into}, each can be merged into that one. */
@RestController
public record IssuesPage(IssueQueries issues, Clock clock) {
  /** The periods on offer, in days up to today. */
  public static final List<Integer> PERIODS = List.of(1, 7, 30, 90);

  private static final int MAX_DAYS = 366;
  private static final int ISSUES_PER_PAGE = 25;

  /** {@code into} is the issue that another is being chosen for. */
  public record Model(
      SignedInSession visit,
      PageQuery query,
      IssueTab tab,
      ZoneId zone,
      IssueQueries.Listed listed,
      @Nullable Issue into) {

    /** The first page of this list, with one parameter changed. */
    public String linkWith(String name, @Nullable String value) {
      return query.without("cursor").with(name, value).on(IssueLinks.LIST);
    }

    public List<Issue> rows() {
      return listed.page().items().stream()
          .filter(issue -> into == null || !into.id().equals(issue.id()))
          .toList();
    }
  }

  @GetMapping(IssueLinks.LIST)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> list(
      SignedInSession visit, Disclosure disclosure, RawParameters raw, HttpServletRequest request) {
    PageQuery query = PageQuery.of(raw).only(List.of("state", "days", "empty", "into", "cursor"));
    RawParameters filled = query.filled();
    ZoneId zone = ViewerZone.ofBrowser(request);
    IssueTab tab = filled.choice("state", IssueTab.values()).orElse(IssueTab.UNRESOLVED);
    IssueQueries.Listed listed =
        issues.list(
            visit.workspace(),
            new IssueQuery(
                tab.states(), period(filled, zone), zone, filled.flag("empty").orElse(false)),
            PageRequest.parse(filled, ISSUES_PER_PAGE));
    listed.disclose(disclosure);
    Issue into = null;
    if (query.has("into")) {
      visit.grant().require(Scope.REVIEW);
      into = issues.read(visit.workspace(), query.get("into"), zone).issue();
      into.disclose(disclosure);
    }
    return Html.page("issues/list", new Model(visit, query, tab, zone, listed, into));
  }

  /** Its end is open, so that it has the turns of a sender whose clock is ahead. */
  private TimeRange period(RawParameters raw, ZoneId zone) {
    return raw.integer("days", "\\d{1,3}", 1, MAX_DAYS, "from 1 to " + MAX_DAYS)
        .map(days -> LocalDate.ofInstant(clock.instant(), zone).minusDays(days - 1L))
        .map(first -> TimeRange.of(first.atStartOfDay(zone).toInstant(), null))
        .orElse(TimeRange.ALL);
  }
}
