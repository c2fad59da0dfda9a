package dev.turnbook.quality.judges;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.turnbook.application.access.keys.TimeCursor;
import dev.turnbook.command.http.body.Body;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.paging.Paging;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record JudgeController(JudgeStore store, Judges judges) {
  /** A judge with the definition that is live, or else its latest. Lists leave the versions out. */
  record Shown(
      String id,
      String name,
      JudgeView.Status status,
      int liveVersion,
      int latestVersion,
      @JsonUnwrapped JudgeVersion.Definition definition,
      @JsonUnwrapped Schedule schedule,
      Instant createdAt,
      Coverage coverage,
      long tokensToday,
      JudgeView.@Nullable Failure lastFailure,
      @Nullable Instant resumesAt,
      @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<JudgeVersion> versions) {
    static Shown of(JudgeView view, boolean withVersions) {
      Judge judge = view.judge();
      return new Shown(
          judge.id(),
          judge.name(),
          view.status(),
          judge.liveVersion(),
          judge.latest().number(),
          judge.live().orElse(judge.latest()).definition(),
          judge.schedule(),
          judge.createdAt(),
          view.coverage(),
          view.tokensToday(),
          view.lastFailure(),
          view.resumesAt(),
          withVersions ? judge.versions() : null);
    }
  }

  record Retried(int retried) {}

  record ShownRubric(Rubric name, String question) {}

  @PostMapping("/judges")
  @Needs(Scope.ADMIN)
  @ResponseStatus(HttpStatus.CREATED)
  Shown create(Caller caller, Body body) {
    return show(store.create(caller, JudgeStore.NewJudge.read(body.json())));
  }

  @GetMapping("/judges")
  @Needs(Scope.ADMIN)
  Page<Shown> list(Caller caller, RawParameters raw) {
    Paging paging = new Paging("judges", PageRequest.parse(raw));
    TimeCursor after = TimeCursor.after(paging);
    return paging.page(
        store.of(caller.workspace()).stream()
            .filter(judge -> after.precedes(judge.createdAt(), judge.id()))
            .toList(),
        judge -> TimeCursor.of(judge.createdAt(), judge.id()),
        judge -> Shown.of(judges.view(judge), false),
        () -> false);
  }

  @GetMapping("/judges/{id}")
  @Needs(Scope.ADMIN)
  Shown read(Caller caller, @PathVariable String id) {
    return show(store.require(caller.workspace(), id));
  }

  @PatchMapping("/judges/{id}")
  @Needs(Scope.ADMIN)
  Shown reschedule(Caller caller, @PathVariable String id, Body body) {
    return show(store.reschedule(caller, id, body.json()));
  }

  @DeleteMapping("/judges/{id}")
  @Needs(Scope.ADMIN)
  Shown delete(Caller caller, @PathVariable String id) {
    Shown last = read(caller, id);
    store.delete(caller, id);
    return last;
  }

  @PostMapping("/judges/{id}/versions")
  @Needs(Scope.ADMIN)
  @ResponseStatus(HttpStatus.CREATED)
  JudgeVersion addVersion(Caller caller, @PathVariable String id, Body body) {
    return store.addVersion(caller, id, body.json()).latest();
  }

  @PostMapping("/judges/{id}/versions/{number}/promote")
  @Needs(Scope.ADMIN)
  Shown promote(Caller caller, @PathVariable String id, @PathVariable String number) {
    if (!number.matches("\\d{1,9}")) {
      throw RawParameters.refusal("The version", "a number from 1 up", number);
    }
    return show(store.promote(caller, id, Integer.parseInt(number)));
  }

  @GetMapping("/judges/{id}/conversations")
  @Needs(Scope.READ)
  Page<JudgedConversation> conversations(
      Caller caller, @PathVariable String id, RawParameters raw) {
    return judges.conversations(
        store.require(caller.workspace(), id),
        Judgements.State.parse(raw.text("state").orElse(null)),
        PageRequest.parse(raw));
  }

  @PostMapping("/judges/{id}/retry")
  @Needs(Scope.ADMIN)
  Retried retry(Caller caller, @PathVariable String id) {
    return new Retried(judges.retry(store.require(caller.workspace(), id)));
  }

  @GetMapping("/rubrics")
  @Needs(Scope.ADMIN)
  Page<ShownRubric> rubrics() {
    return new Page<>(
        Stream.of(Rubric.values()).map(each -> new ShownRubric(each, each.question())).toList(),
        null);
  }

  private Shown show(Judge judge) {
    return Shown.of(judges.view(judge), true);
  }
}
