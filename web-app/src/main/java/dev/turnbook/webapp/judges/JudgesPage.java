package dev.turnbook.webapp.judges;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.judges.JudgeView;
import dev.turnbook.quality.judges.JudgedConversation;
import dev.turnbook.quality.judges.Judgements;
import dev.turnbook.quality.judges.Judges;
import dev.turnbook.quality.models.Models;
import dev.turnbook.quality.trials.Trial;
import dev.turnbook.quality.trials.Trials;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Notices;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists judges and shows how one fares, and pauses, retries, promotes and deletes it. */
@RestController
public record JudgesPage(Judges judges, JudgeStore store, Trials trials, Models models) {

  /** The list of judges. */
  public record All(SignedInSession visit, List<JudgeView> judges, boolean hasConnection) {}

  /**
   * The page of one judge.
   *
   * @param connections the names of the connections to models, by id
   * @param causes of its latest failed conversations, with how many each has
   */
  public record One(
      SignedInSession visit,
      JudgeView view,
      List<Trial> trials,
      Map<String, String> connections,
      Map<String, Long> causes) {}

  /** A judge's conversations in one state. */
  public record InState(
      SignedInSession visit, Judge judge, Judgements.State state, Page<JudgedConversation> page) {}

  @GetMapping(JudgeLinks.ALL)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> list(SignedInSession visit) {
    String workspace = visit.workspace();
    return Html.page(
        "judges/list",
        new All(visit, judges.of(workspace), !models.connections(workspace).isEmpty()));
  }

  @GetMapping(JudgeLinks.ROUTE)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> show(SignedInSession visit, @PathVariable String id) {
    JudgeView view = judges.require(visit.workspace(), id);
    Map<String, String> connections =
        models.connections(visit.workspace()).stream()
            .collect(Collectors.toMap(Integration::id, Integration::name));
    Map<String, Long> causes =
        judges
            .conversations(view.judge(), Judgements.State.FAILED, PageRequest.FIRST)
            .items()
            .stream()
            .flatMap(chat -> Stream.ofNullable(chat.cause()))
            .collect(
                Collectors.groupingBy(cause -> cause, LinkedHashMap::new, Collectors.counting()));
    return Html.page(
        "judges/judge", new One(visit, view, trials.of(view.judge()), connections, causes));
  }

  @GetMapping(JudgeLinks.ROUTE + "/conversations")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> conversations(
      SignedInSession visit, @PathVariable String id, RawParameters raw, Disclosure disclosure) {
    Judge judge = store.require(visit.workspace(), id);
    Judgements.State state = Judgements.State.parse(raw.text("state").orElse(null));
    Page<JudgedConversation> page = judges.conversations(judge, state, PageRequest.parse(raw));
    page.disclose(disclosure);
    return Html.page("judges/conversations", new InState(visit, judge, state, page));
  }

  @PostMapping(JudgeLinks.ROUTE + "/pause")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> pause(SignedInSession visit, @PathVariable String id) {
    return Notices.done(
        JudgeLinks.judge(setPaused(visit, id, true)),
        "The judge is paused. New chats wait for it.");
  }

  @PostMapping(JudgeLinks.ROUTE + "/resume")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> resume(SignedInSession visit, @PathVariable String id) {
    return Notices.done(JudgeLinks.judge(setPaused(visit, id, false)), "The judge was resumed.");
  }

  @PostMapping(JudgeLinks.ROUTE + "/retry")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> retry(SignedInSession visit, @PathVariable String id) {
    Judge judge = store.require(visit.workspace(), id);
    int failed = judges.retry(judge);
    return Notices.done(
        JudgeLinks.judge(judge),
        failed == 0
            ? "The judge tries again."
            : "The judge tries %s again.".formatted(Formats.count(failed, "failed chat")));
  }

  @PostMapping(JudgeLinks.ROUTE + "/versions/{version}/promote")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> promote(
      SignedInSession visit, @PathVariable String id, @PathVariable String version) {
    Judge judge = store.promote(visit.caller(), id, requireNonNullElse(Ints.tryParse(version), 0));
    return Notices.done(
        JudgeLinks.judge(judge), "Version %d is live.".formatted(judge.liveVersion()));
  }

  @PostMapping(JudgeLinks.ROUTE + "/delete")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> delete(SignedInSession visit, @PathVariable String id) {
    Judge deleted = store.delete(visit.caller(), id);
    return Notices.done(JudgeLinks.ALL, "The judge %s was deleted.".formatted(deleted.name()));
  }

  private Judge setPaused(SignedInSession visit, String id, boolean paused) {
    return store.reschedule(
        visit.caller(), id, Json.OWN.writeValueAsBytes(Map.of("paused", paused)));
  }
}
