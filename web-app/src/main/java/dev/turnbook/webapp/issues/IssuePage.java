package dev.turnbook.webapp.issues;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.insights.Analyst;
import dev.turnbook.quality.issues.Analysis;
import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.issues.IssueChange;
import dev.turnbook.quality.issues.IssueQueries;
import dev.turnbook.quality.issues.RecordedDecision;
import dev.turnbook.quality.issues.Triage;
import dev.turnbook.quality.models.Models;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import dev.turnbook.webapp.suites.SuiteOffer;
import dev.turnbook.webapp.suites.SuiteOffers;
import jakarta.servlet.http.HttpServletRequest;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows one issue, and takes the decisions on it. */
@RestController
public record IssuePage(
    IssueQueries issues, Triage triage, Analyst analyst, Models models, SuiteOffers offers) {
  private static final String PATH = IssueLinks.LIST + "/{id}";

  /**
   * What the page shows.
   *
   * @param typedTitle what was typed into the form that renames, if it is to be shown again
   */
  public record Model(
      SignedInSession visit,
      Issue issue,
      List<RecordedDecision> decisions,
      ZoneId zone,
      @Nullable String typedTitle,
      @Nullable String titleError,
      @Nullable Analysis analysis,
      ModelForm analysisForm,
      SuiteOffer suites) {
    /** A form that nobody has used yet stands aside. */
    public boolean leadsWithAnalysis() {
      return analysis != null || analysisForm.problem() != null;
    }

    public boolean hasVerdicts() {
      return issue.causes().stream().anyMatch(cause -> FailureCause.JUDGE.equals(cause.kind()));
    }

    Model withAnalysisForm(PageQuery typed, @Nullable String problem) {
      return new Model(
          visit,
          issue,
          decisions,
          zone,
          typedTitle,
          titleError,
          analysis,
          new ModelForm(analysisForm.connections(), typed, problem),
          suites);
    }

    public boolean mayDecide() {
      return visit.grant().allows(Scope.REVIEW);
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(
      SignedInSession visit,
      @PathVariable String id,
      Draft draft,
      Disclosure disclosure,
      HttpServletRequest request) {
    String typed = Strings.emptyToNull(draft.orEmpty().get("title"));
    Model model = model(visit, id, typed, null, disclosure, request);
    return Html.page(
        "issues/issue", model.withAnalysisForm(draft.or(model.analysisForm().typed()), null));
  }

  @PostMapping(PATH + "/state")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> setState(SignedInSession visit, @PathVariable String id, RawParameters raw)
      throws InterruptedException {
    IssueChange change = IssueChange.parse(PageQuery.of(raw).get("state"), null);
    triage.change(visit.caller(), id, change);
    return done(visit, id, IssueWords.confirmation(requireNonNull(change.state())));
  }

  @PostMapping(PATH + "/title")
  @KeepsTyped("title")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> rename(
      SignedInSession visit,
      @PathVariable String id,
      RawParameters raw,
      Disclosure disclosure,
      HttpServletRequest request)
      throws InterruptedException {
    String title = PageQuery.of(raw).get("title");
    try {
      triage.change(visit.caller(), id, IssueChange.parse(null, title));
    } catch (Refusal refusal) {
      String error = FieldLabels.explain(refusal, Map.of("title", "Title")) + '.';
      return Html.page(
          refusal.reason().status(),
          "issues/issue",
          model(visit, id, title, error, disclosure, request));
    }
    return done(
        visit,
        id,
        title.isEmpty() ? "The issue has its own title again." : "The issue was renamed.");
  }

  @PostMapping(PATH + "/analysis")
  @KeepsTyped({"integration", "model"})
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> analyse(
      SignedInSession visit,
      @PathVariable String id,
      RawParameters raw,
      Disclosure disclosure,
      HttpServletRequest request)
      throws InterruptedException {
    PageQuery typed = PageQuery.of(raw);
    try {
      analyst.analyse(visit.caller(), id, ModelForm.choice(typed));
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "issues/issue",
          model(visit, id, null, null, disclosure, request)
              .withAnalysisForm(typed, ModelForm.explain(refusal)));
    }
    return done(visit, id, "The model has written a cause and two fixes.");
  }

  @PostMapping(PATH + "/merge")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> merge(SignedInSession visit, @PathVariable String id, RawParameters raw)
      throws InterruptedException {
    triage.merge(visit.caller(), id, List.of(PageQuery.of(raw).get("issue")));
    return done(visit, id, "The other issue was merged into this one, and is among its causes.");
  }

  @PostMapping(PATH + "/unmerge")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> unmerge(SignedInSession visit, @PathVariable String id, RawParameters raw)
      throws InterruptedException {
    triage.unmerge(visit.caller(), id, PageQuery.of(raw).get("cause"));
    return done(visit, id, "The cause is an issue of its own again.");
  }

  /** An issue without conversations ends with its last decision, and then has no page. */
  private ResponseEntity<byte[]> done(SignedInSession visit, String id, String text) {
    return Notices.done(
        issues.exists(visit.workspace(), id) ? IssueLinks.issue(id) : IssueLinks.LIST, text);
  }

  private Model model(
      SignedInSession visit,
      String id,
      @Nullable String typedTitle,
      @Nullable String titleError,
      Disclosure disclosure,
      HttpServletRequest request) {
    ZoneId zone = ViewerZone.ofBrowser(request);
    IssueQueries.Detailed found = issues.read(visit.workspace(), id, zone);
    found.disclose(disclosure);
    Analysis analysis = found.analysis();
    ModelForm form =
        new ModelForm(
            models.connections(visit.workspace()),
            PageQuery.NONE.with("model", analysis == null ? null : analysis.model()),
            null);
    SuiteOffer suites =
        offers.of(
            visit,
            found.issue().examples().stream().map(Issue.Example::conversationId).toList(),
            IssueLinks.issue(found.issue().id()));
    return new Model(
        visit,
        found.issue(),
        found.decisions(),
        zone,
        typedTitle,
        titleError,
        analysis,
        form,
        suites);
  }
}
