package dev.turnbook.webapp.judges;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.models.Models;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The forms for a new judge, a new version and a judge's schedule. */
@RestController
public record JudgeFormPages(JudgeStore judges, Models models) {
  private static final String VERSION = JudgeLinks.ROUTE + "/version";
  private static final String SCHEDULE = JudgeLinks.ROUTE + "/schedule";

  /** {@code judge} is absent for a new one. */
  public record Model(
      SignedInSession visit,
      @Nullable Judge judge,
      List<Integration> connections,
      JudgeForm form) {}

  @GetMapping(JudgeLinks.NEW)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> newJudge(SignedInSession visit, Draft draft) {
    return page(200, "new", visit, null, new JudgeForm(draft.or(JudgeForm.INITIAL)));
  }

  @PostMapping(JudgeLinks.NEW)
  @KeepsTyped({
    "name",
    "rubric",
    "prompt",
    "integration",
    "model",
    "maxInputTokens",
    "dailyTokens",
    "sample",
    "sampleWithSignals",
    "quietSeconds",
    "filter"
  })
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> create(SignedInSession visit, RawParameters raw) {
    return submit(
        "new",
        visit,
        null,
        raw,
        form -> {
          Judge made = judges.create(visit.caller(), JudgeStore.NewJudge.read(form.newJudge()));
          return made.live().isPresent()
              ? Notices.done(JudgeLinks.judge(made), "The judge %s is live.".formatted(made.name()))
              : Notices.done(
                  JudgeLinks.newTrial(made, 1),
                  "The judge %s was saved as a draft.".formatted(made.name()));
        });
  }

  @GetMapping(VERSION)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> newVersion(SignedInSession visit, @PathVariable String id, Draft draft) {
    Judge judge = judges.require(visit.workspace(), id);
    JudgeForm form = new JudgeForm(draft.or(JudgeForm.of(judge.latest().definition())));
    return page(200, "version", visit, judge, form);
  }

  @PostMapping(VERSION)
  @KeepsTyped({"rubric", "prompt", "integration", "model", "maxInputTokens"})
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> addVersion(
      SignedInSession visit, @PathVariable String id, RawParameters raw) {
    return submit(
        "version",
        visit,
        judges.require(visit.workspace(), id),
        raw,
        form -> {
          Judge judge = judges.addVersion(visit.caller(), id, form.definition());
          int number = judge.latest().number();
          return Notices.done(
              JudgeLinks.newTrial(judge, number),
              "Version %d was saved. It publishes nothing until you promote it.".formatted(number));
        });
  }

  @GetMapping(SCHEDULE)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> schedule(SignedInSession visit, @PathVariable String id, Draft draft) {
    Judge judge = judges.require(visit.workspace(), id);
    return page(
        200, "schedule", visit, judge, new JudgeForm(draft.or(JudgeForm.of(judge.schedule()))));
  }

  @PostMapping(SCHEDULE)
  @KeepsTyped({"dailyTokens", "sample", "sampleWithSignals", "quietSeconds", "filter"})
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> reschedule(
      SignedInSession visit, @PathVariable String id, RawParameters raw) {
    return submit(
        "schedule",
        visit,
        judges.require(visit.workspace(), id),
        raw,
        form ->
            Notices.done(
                JudgeLinks.judge(judges.reschedule(visit.caller(), id, form.schedule())),
                "The budget and schedule were saved."));
  }

  private ResponseEntity<byte[]> submit(
      String template,
      SignedInSession visit,
      @Nullable Judge judge,
      RawParameters raw,
      Function<JudgeForm, ResponseEntity<byte[]>> action) {
    PageQuery typed = PageQuery.of(raw);
    try {
      return action.apply(new JudgeForm(typed));
    } catch (Refusal refusal) {
      return page(
          refusal.reason().status(), template, visit, judge, JudgeForm.refused(typed, refusal));
    }
  }

  private ResponseEntity<byte[]> page(
      int status, String template, SignedInSession visit, @Nullable Judge judge, JudgeForm form) {
    return Html.page(
        status,
        "judges/" + template,
        new Model(visit, judge, models.connections(visit.workspace()), form));
  }
}
