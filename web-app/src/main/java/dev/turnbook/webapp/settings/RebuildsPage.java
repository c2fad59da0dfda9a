package dev.turnbook.webapp.settings;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.application.rebuild.Generation;
import dev.turnbook.application.rebuild.GenerationRegistry;
import dev.turnbook.application.rebuild.RebuildReports;
import dev.turnbook.application.rebuild.Rebuilds;
import dev.turnbook.query.paging.Page;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Starts, follows, switches and drops rebuilds. */
@RestController
public record RebuildsPage(Rebuilds rebuilds, RebuildReports reports) {
  private static final String PATH = Links.ROOT + "/settings/rebuilds";

  /** {@code other} is the generation beside the live one, where there is one. */
  public record Model(
      SignedInSession visit,
      RebuildReports.Rebuild live,
      RebuildReports.@Nullable Rebuild other,
      Page<GenerationRegistry.Change> changes,
      @Nullable String error) {
    /** Whether switching to the other would be a rollback. */
    public boolean otherIsEarlier() {
      return other != null && other.startedAt().isBefore(live.startedAt());
    }
  }

  private interface Action {
    void run() throws InterruptedException;
  }

  @GetMapping(PATH)
  @Needs(Scope.OPERATOR)
  ResponseEntity<byte[]> show(SignedInSession visit, RawParameters raw) {
    return Html.page("settings/rebuilds", model(visit, PageRequest.parse(raw), null));
  }

  /** {@code replaces} is the generation that the page warned of, as the page may be out of date. */
  @PostMapping(PATH)
  @Needs(Scope.OPERATOR)
  ResponseEntity<byte[]> start(
      SignedInSession visit, @RequestParam(defaultValue = "") String replaces)
      throws InterruptedException {
    return attempt(visit, () -> rebuilds.start(replaces::equals));
  }

  @PostMapping(PATH + "/{id}/switch")
  @Needs(Scope.OPERATOR)
  ResponseEntity<byte[]> switchTo(SignedInSession visit, @PathVariable String id)
      throws InterruptedException {
    return attempt(visit, () -> rebuilds.switchTo(id));
  }

  @PostMapping(PATH + "/{id}/drop")
  @Needs(Scope.OPERATOR)
  ResponseEntity<byte[]> drop(SignedInSession visit, @PathVariable String id)
      throws InterruptedException {
    return attempt(visit, () -> rebuilds.drop(id));
  }

  private ResponseEntity<byte[]> attempt(SignedInSession visit, Action action)
      throws InterruptedException {
    try {
      action.run();
      return Html.redirect(PATH);
    } catch (Refusal refusal) {
      return Html.page(
          refusal.reason().status(),
          "settings/rebuilds",
          model(visit, PageRequest.FIRST, refusal.detail()));
    }
  }

  private Model model(SignedInSession visit, PageRequest changes, @Nullable String error) {
    List<RebuildReports.Rebuild> all = reports.all();
    RebuildReports.Rebuild live =
        all.stream()
            .filter(each -> each.state() == Generation.State.LIVE)
            .findFirst()
            .orElseThrow();
    RebuildReports.Rebuild other =
        all.stream().filter(each -> !each.equals(live)).findFirst().orElse(null);
    return new Model(visit, live, other, reports.changes(live.id(), changes), error);
  }
}
