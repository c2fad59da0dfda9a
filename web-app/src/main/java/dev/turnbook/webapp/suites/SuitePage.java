package dev.turnbook.webapp.suites;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.runs.Run;
import dev.turnbook.quality.runs.RunStore;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteFiles;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.quality.suites.Suites;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.ListSlice;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a suite with its cases and latest runs, and renames, downloads or deletes it. */
@RestController
public record SuitePage(SuiteStore store, Suites suites, SuiteFiles files, RunStore runs) {
  static final String PATH = SuiteLinks.LIST + "/{id}";

  private static final int CASES = 50;
  private static final int RUNS = 10;

  /**
   * What the page shows.
   *
   * @param query where its two lists begin
   * @param runs newest first, with one more than is shown if there are older ones
   * @param typedName what was typed into the form that renames, if it is to be shown again
   */
  public record Model(
      SignedInSession visit,
      Suite suite,
      PageQuery query,
      ListSlice<TestCase> cases,
      List<Run> runs,
      @Nullable String typedName,
      @Nullable String problem) {
    public boolean mayChange() {
      return visit.grant().allows(Scope.REVIEW);
    }

    public List<Run> shownRuns() {
      return runs.subList(0, Math.min(runs.size(), RUNS));
    }

    public @Nullable Run before(Run run) {
      int next = runs.indexOf(run) + 1;
      return next < runs.size() ? runs.get(next) : null;
    }

    public @Nullable String olderRuns() {
      return runs.size() > RUNS
          ? query.with("below", Integer.toString(runs.get(RUNS - 1).number())).on("")
          : null;
    }

    public @Nullable String latestRuns() {
      return query.has("below") ? query.without("below").on(SuiteLinks.suite(suite)) : null;
    }
  }

  /** With {@code conversation}, it leads on to that conversation's case. */
  @GetMapping(PATH)
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  ResponseEntity<byte[]> show(
      SignedInSession visit, @PathVariable String id, RawParameters raw, Draft draft) {
    Suite suite = store.require(visit.workspace(), id);
    PageQuery query = PageQuery.of(raw);
    Optional<TestCase> wanted =
        query.filled().text("conversation").flatMap(chat -> store.caseOf(suite, chat));
    if (wanted.isPresent()) {
      return Html.redirect(WayBack.of(query).keptOn(SuiteLinks.testCase(suite, wanted.get())));
    }
    String typed = Strings.emptyToNull(draft.orEmpty().get("name"));
    return Html.page("suites/suite", model(visit, suite, query, typed, null));
  }

  @PostMapping(PATH)
  @KeepsTyped("name")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> rename(SignedInSession visit, @PathVariable String id, RawParameters raw) {
    Suite suite = store.require(visit.workspace(), id);
    String name = PageQuery.of(raw).get("name");
    try {
      Suite renamed = suites.rename(suite, SuiteName.read(name));
      return Notices.done(
          SuiteLinks.suite(suite), "The suite is now called %s.".formatted(renamed.name()));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "suites/suite",
          model(visit, suite, PageQuery.NONE, name, SuiteName.explain(refusal)));
    }
  }

  @PostMapping(PATH + "/delete")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> delete(SignedInSession visit, @PathVariable String id) {
    Suite deleted = suites.delete(store.require(visit.workspace(), id));
    return Notices.done(SuiteLinks.LIST, "The suite %s was deleted.".formatted(deleted.name()));
  }

  /** The file refers to conversations, and holds none of their words. */
  @GetMapping(PATH + "/file")
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  ResponseEntity<byte[]> download(SignedInSession visit, @PathVariable String id) {
    Suite suite = store.require(visit.workspace(), id);
    String name = suite.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    String stem = CharMatcher.is('-').trimFrom(name);
    String json =
        Json.OWN.writerWithDefaultPrettyPrinter().writeValueAsString(files.write(suite, false));
    return ResponseEntity.ok()
        .contentType(MediaType.APPLICATION_JSON)
        .cacheControl(CacheControl.noStore())
        .header(
            HttpHeaders.CONTENT_DISPOSITION,
            "attachment; filename=\"%s.json\"".formatted(stem.isEmpty() ? "suite" : stem))
        .body((json + '\n').getBytes(UTF_8));
  }

  private Model model(
      SignedInSession visit,
      Suite suite,
      PageQuery sent,
      @Nullable String typedName,
      @Nullable String problem) {
    PageQuery query = sent.only(List.of("skip", "below"));
    int below = Ints.saturatedCast(query.number("below", Integer.MAX_VALUE));
    return new Model(
        visit,
        suite,
        query,
        ListSlice.of(store.cases(suite), query, CASES),
        runs.of(suite, below, RUNS + 1),
        typedName,
        problem);
  }
}
