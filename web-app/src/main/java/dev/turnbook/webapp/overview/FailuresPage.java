package dev.turnbook.webapp.overview;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.failures.FailureTotal;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a period's failures by tool or name, or with {@code of} all the wordings of one. */
@RestController
public record FailuresPage(FailureQueries failures, Clock clock) {

  public static final String PATH = OverviewPage.PATH + "/failures";

  private static final int TOTALS_PER_PAGE = 10;
  private static final int WORDINGS_PER_PAGE = 20;

  /** {@code ranking} is absent where a field has a problem. */
  public record Totals(View view, FailureDigest.@Nullable Ranking ranking) {}

  /** One page of wordings. {@code total} is absent unless it is among the period's greatest. */
  public record Wordings(View view, @Nullable FailureTotal total, Page<FailureGroup> page) {}

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> failures(
      SignedInSession visit, Disclosure disclosure, RawParameters raw, HttpServletRequest request) {
    View view = View.of(visit, raw, request, clock);
    if (!view.isValid()) {
      return Html.page(view.status(), "overview/failures", new Totals(view, null));
    }
    if (view.query().has("of")) {
      return Html.page("overview/wordings", wordings(view, view.query().get("of"), disclosure));
    }
    return Html.page(
        "overview/failures",
        new Totals(
            view, FailureDigest.rank(failures, view, view.query(), TOTALS_PER_PAGE, disclosure)));
  }

  private Wordings wordings(View view, String of, Disclosure disclosure) {
    PageRequest page = PageRequest.parse(view.query().filled(), WORDINGS_PER_PAGE);
    FailureQueries.Result result =
        failures.list(view.visit().workspace(), page, view.period().query(), of);
    result.disclose(disclosure);
    return new Wordings(
        view,
        result.totals().stream().filter(total -> total.id().equals(of)).findFirst().orElse(null),
        result.page());
  }
}
