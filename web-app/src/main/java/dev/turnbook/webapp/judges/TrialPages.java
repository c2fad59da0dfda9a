package dev.turnbook.webapp.judges;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.review.LabelSet;
import dev.turnbook.quality.review.LabelSets;
import dev.turnbook.quality.trials.Estimate;
import dev.turnbook.quality.trials.Estimates;
import dev.turnbook.quality.trials.Trial;
import dev.turnbook.quality.trials.TrialReport;
import dev.turnbook.quality.trials.TrialReports;
import dev.turnbook.quality.trials.TrialRequest;
import dev.turnbook.quality.trials.Trials;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.score.Score;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Estimates a trial, starts it, and shows its progress and result. */
@RestController
public record TrialPages(
    JudgeStore judges, Trials trials, Estimates estimates, TrialReports reports, LabelSets labels) {
  private static final String NEW = JudgeLinks.ROUTE + "/try";
  private static final String TRIAL = JudgeLinks.ROUTE + "/trials/{trial}";

  /** The page before a trial. It has no estimate while the form is refused. */
  public record Plan(
      SignedInSession visit,
      Judge judge,
      JudgeForm form,
      List<String> labelSets,
      @Nullable Estimate estimate) {}

  /** The page of a trial. */
  public record Model(SignedInSession visit, Judge judge, TrialReport report) {

    /** What needs a look comes first: changed verdicts, failed calls, and then failing chats. */
    public List<TrialReport.Result> results() {
      return report.results().stream()
          .filter(result -> result.verdict() != null || result.cause() != null)
          .sorted(Comparator.comparingInt(Model::rank))
          .toList();
    }

    private static int rank(TrialReport.Result result) {
      Score verdict = result.verdict();
      if (verdict == null) {
        return 1;
      }
      if (result.changed()) {
        return 0;
      }
      return Score.FAIL.equals(verdict.label()) ? 2 : 3;
    }
  }

  @GetMapping(NEW)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> estimate(
      SignedInSession visit, @PathVariable String id, RawParameters raw) {
    Judge judge = judges.require(visit.workspace(), id);
    PageQuery sent = PageQuery.of(raw);
    PageQuery typed = raw.values().containsKey("limit") ? sent : initial(judge, sent);
    try {
      JudgeForm form = new JudgeForm(typed);
      return plan(
          200, visit, judge, form, estimates.of(judge, TrialRequest.read(form.trial(), judge)));
    } catch (Refusal refusal) {
      return plan(refusal.reason().status(), visit, judge, JudgeForm.refused(typed, refusal), null);
    }
  }

  @PostMapping(NEW)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> start(SignedInSession visit, @PathVariable String id, RawParameters raw) {
    Judge judge = judges.require(visit.workspace(), id);
    PageQuery typed = PageQuery.of(raw);
    try {
      Trial trial = trials.start(judge, TrialRequest.read(new JudgeForm(typed).trial(), judge));
      return Notices.done(JudgeLinks.trial(judge, trial), "The trial has begun.");
    } catch (Refusal refusal) {
      return plan(refusal.reason().status(), visit, judge, JudgeForm.refused(typed, refusal), null);
    }
  }

  @GetMapping(TRIAL)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> show(
      SignedInSession visit,
      @PathVariable String id,
      @PathVariable String trial,
      Disclosure disclosure) {
    Judge judge = judges.require(visit.workspace(), id);
    TrialReport report = reports.of(judge, trials.require(judge, trial));
    report.disclose(disclosure);
    return Html.page("judges/trial", new Model(visit, judge, report));
  }

  /** A fragment that names no conversation, so that following it adds nothing to the access log. */
  @GetMapping(TRIAL + "/progress")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> progress(
      SignedInSession visit, @PathVariable String id, @PathVariable String trial) {
    return Html.page(
        "judges/progress", trials.require(judges.require(visit.workspace(), id), trial));
  }

  @PostMapping(TRIAL + "/cancel")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> cancel(
      SignedInSession visit, @PathVariable String id, @PathVariable String trial) {
    Judge judge = judges.require(visit.workspace(), id);
    Trial ended = trials.cancel(judge, trial);
    return Notices.done(
        JudgeLinks.trial(judge, ended),
        ended.state() == Trial.State.CANCELLED
            ? "The trial was cancelled."
            : "The trial had already ended.");
  }

  @PostMapping(TRIAL + "/delete")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> delete(
      SignedInSession visit, @PathVariable String id, @PathVariable String trial) {
    Judge judge = judges.require(visit.workspace(), id);
    trials.delete(judge, trial);
    return Notices.done(JudgeLinks.judge(judge), "The trial was deleted.");
  }

  private PageQuery initial(Judge judge, PageQuery sent) {
    return JudgeForm.of(judge.schedule())
        .only(List.of("filter"))
        .with(
            "version",
            sent.has("version") ? sent.get("version") : Integer.toString(judge.latest().number()))
        .with("limit", Integer.toString(TrialRequest.DEFAULT_LIMIT))
        .with("compareWith", labelSets(judge).get(0));
  }

  private List<String> labelSets(Judge judge) {
    return labels.of(judge.workspace()).sets().stream().map(LabelSet::name).toList();
  }

  private ResponseEntity<byte[]> plan(
      int status, SignedInSession visit, Judge judge, JudgeForm form, @Nullable Estimate estimate) {
    return Html.page(
        status, "judges/try", new Plan(visit, judge, form, labelSets(judge), estimate));
  }
}
