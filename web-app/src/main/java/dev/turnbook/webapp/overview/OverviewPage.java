package dev.turnbook.webapp.overview;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.figures.failures.FailureQueries;
import dev.turnbook.query.figures.tally.FigureReader;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows the figures of a period's turns: in total, over time and by group. */
@RestController
public record OverviewPage(
    FigureReader reader, WorkspacePrices prices, FailureQueries failures, Clock clock) {

  public static final String PATH = Links.ROOT + "/overview";

  private static final int TOP_FAILURES = 3;

  /** {@code figures} are absent where a field has a problem. */
  public record Model(View view, @Nullable PeriodFigures figures, List<FailureDigest> failures) {
    /** The chats with a turn in the period. */
    public ChatLinks chats() {
      return view.period().chats();
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> overview(
      SignedInSession visit, Disclosure disclosure, RawParameters raw, HttpServletRequest request) {
    View view = View.of(visit, raw, request, clock);
    Model model;
    try {
      model = view.isValid() ? read(view, disclosure) : new Model(view, null, List.of());
    } catch (FieldProblem problem) {
      model = new Model(view.with(problem), null, List.of());
    }
    return Html.page(model.view.status(), "overview/page", model);
  }

  private Model read(View view, Disclosure disclosure) {
    Prices inForce = prices.of(view.visit().workspace());
    return new Model(
        view,
        PeriodFigures.read(reader, inForce, view, GroupChoice.of(view.query())),
        FailureDigest.rank(failures, view, PageQuery.NONE, TOP_FAILURES, disclosure)
            .digests()
            .items());
  }
}
