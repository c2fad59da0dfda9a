package dev.turnbook.webapp.suites;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.RunStore;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteFile;
import dev.turnbook.quality.suites.SuiteFiles;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.quality.suites.Suites;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists the suites, and makes or loads one. */
@RestController
public record SuitesPage(SuiteStore store, Suites suites, SuiteFiles files, RunStore runs) {
  private static final int SIZE = 50;

  /** {@code problem} says why {@code typedName} was refused. */
  public record Model(
      SignedInSession visit,
      ListSlice<Suite> suites,
      Map<Suite, Run> latestRuns,
      String typedName,
      @Nullable String problem) {
    public boolean mayChange() {
      return visit.grant().allows(Scope.REVIEW);
    }
  }

  @GetMapping(SuiteLinks.LIST)
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  ResponseEntity<byte[]> show(SignedInSession visit, RawParameters raw, Draft draft) {
    return Html.page(
        "suites/list", model(visit, PageQuery.of(raw), draft.orEmpty().get("name"), null));
  }

  @PostMapping(SuiteLinks.LIST)
  @KeepsTyped("name")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> create(SignedInSession visit, RawParameters raw) {
    String name = PageQuery.of(raw).get("name");
    try {
      Suite suite = suites.create(visit.workspace(), SuiteName.read(name));
      return Notices.done(
          SuiteLinks.suite(suite), "The suite %s was made.".formatted(suite.name()));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "suites/list",
          model(visit, PageQuery.NONE, name, SuiteName.explain(refusal)));
    }
  }

  /** The page's script sends the file as the request's body. */
  @PostMapping(SuiteLinks.LOAD)
  @KeepsTyped(
      value = {},
      again = "Choose the file once more.")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> load(SignedInSession visit, Body body) {
    try {
      SuiteFiles.Loaded loaded = files.load(visit.grant(), SuiteFile.read(body.json()), false);
      return Notices.doneForScript(SuiteLinks.LIST, SuiteWords.loaded(loaded));
    } catch (Refusal refusal) {
      throw new Refusal(refusal.reason(), refusal.detail().replaceFirst("^The body", "The file"));
    }
  }

  private Model model(
      SignedInSession visit, PageQuery query, String typedName, @Nullable String problem) {
    ListSlice<Suite> shown = ListSlice.of(store.of(visit.workspace()), query, SIZE);
    Map<Suite, Run> latest = new HashMap<>();
    for (Suite suite : shown.items()) {
      runs.of(suite, Integer.MAX_VALUE, 1).forEach(run -> latest.put(suite, run));
    }
    return new Model(visit, shown, latest, typedName, problem);
  }
}
