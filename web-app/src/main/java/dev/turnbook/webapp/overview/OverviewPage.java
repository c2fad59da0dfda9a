package dev.turnbook.webapp.overview;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.figures.analytics.Analytics;
import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Clock;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows the figures and the failures of the conversations that started in a period. */
@RestController
public record OverviewPage(Analytics analytics, FailureQueries failures, Clock clock) {
  public static final String PATH = Links.ROOT + "/overview";
  public static final String FAILURES = PATH + "/failures";
  private static final int TOP_FAILURES = 3;
  private static final int FAILURES_PER_PAGE = 20;

  /** {@code failures} are the most frequent few. */
  public record Model(
      SignedInSession visit,
      PageQuery query,
      Period period,
      Analytics.Result analysis,
      List<Chart> charts,
      List<FailureGroup> failures) {
    public String failureRate() {
      Double rate = analysis.total().failureRate();
      return rate == null
          ? "No turns"
          : String.format(Locale.ENGLISH, "%.1f%% of turns", 100 * rate);
    }
  }

  /** One page of failure groups. */
  public record Failures(
      SignedInSession visit, PageQuery query, Period period, FailureQueries.Result result) {}

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> overview(SignedInSession visit, Disclosure disclosure, RawParameters raw) {
    PageQuery query = PageQuery.of(raw);
    Period period = Period.of(query, clock);
    Analytics.Result byDay =
        analytics.analyse(
            visit.workspace(),
            new Grouping.ByTime(ChronoUnit.DAYS, ZoneOffset.UTC),
            period.query());
    return Html.page(
        "overview/page",
        new Model(
            visit,
            query,
            period,
            byDay,
            new DailyCharts(period, byDay).all(),
            groups(visit, disclosure, period, new PageRequest(TOP_FAILURES, null)).page().items()));
  }

  @GetMapping(FAILURES)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> failures(SignedInSession visit, Disclosure disclosure, RawParameters raw) {
    PageQuery query = PageQuery.of(raw);
    Period period = Period.of(query, clock);
    PageRequest page = PageRequest.parse(query.filled(), FAILURES_PER_PAGE);
    return Html.page(
        "overview/failures",
        new Failures(visit, query, period, groups(visit, disclosure, period, page)));
  }

  private FailureQueries.Result groups(
      SignedInSession visit, Disclosure disclosure, Period period, PageRequest page) {
    FailureQueries.Result result = failures.list(visit.workspace(), page, period.query(), null);
    result.disclose(disclosure);
    return result;
  }
}
