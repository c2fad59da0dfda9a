package dev.turnbook.webapp.settings;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.application.alerts.AlertLinks;
import dev.turnbook.application.alerts.AlertRule;
import dev.turnbook.application.alerts.AlertRules;
import dev.turnbook.application.alerts.AlertSender;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.Notice;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Instant;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists, adds, tests and deletes alert rules, and follows the links in their messages. */
@RestController
public record AlertsPage(AlertRules rules, AlertSender sender, OutboundHosts hosts) {
  private static final String PATH = Links.ROOT + "/settings/alerts";

  /** Opens the form, filled in for resolved issues that occur again. */
  public static final String FOR_REGRESSIONS = PATH + "?for=regressions";

  /** What the page shows. */
  public record Model(SignedInSession visit, List<AlertRule> rules, AlertForm form) {}

  @GetMapping(PATH)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> list(SignedInSession visit, Draft draft, RawParameters raw) {
    PageQuery initial =
        PageQuery.of(raw).get("for").equals("regressions")
            ? AlertForm.FOR_REGRESSIONS
            : AlertForm.INITIAL;
    return page(200, visit, new AlertForm(draft.or(initial), "", null));
  }

  @PostMapping(PATH)
  @KeepsTyped(
      value = {
        "name",
        "metric",
        "score",
        "direction",
        "threshold",
        "windowMinutes",
        "minTurns",
        "filter",
        "format"
      },
      again = "“Webhook URL” is never kept, so enter it once more.")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> add(SignedInSession visit, RawParameters raw) {
    PageQuery typed = PageQuery.of(raw);
    try {
      AlertRules.Created made = rules.create(visit.caller(), AlertForm.read(typed, hosts));
      String added = "The rule %s was added.".formatted(made.rule().name());
      String secret = made.secret();
      return Notices.redirect(
          PATH,
          secret == null
              ? Notice.done(added).in(made.rule().id())
              : Notice.made(added + " Copy its secret now.", secret));
    } catch (Refusal refusal) {
      return page(refusal.reason().status(), visit, AlertForm.refused(typed, refusal));
    }
  }

  @PostMapping(PATH + "/{id}/test")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> test(SignedInSession visit, @PathVariable String id)
      throws InterruptedException {
    AlertSender.TestResult result = sender.test(rules.require(visit.workspace(), id));
    return Notices.redirect(PATH, Notice.tested(id, result.ok(), result.detail() + '.'));
  }

  @PostMapping(PATH + "/{id}/delete")
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> delete(SignedInSession visit, @PathVariable String id) {
    AlertRule deleted = rules.delete(visit.caller(), id);
    return Notices.done(PATH, "The rule %s was deleted.".formatted(deleted.name()));
  }

  /** The list that this leads to is in the access log. */
  @GetMapping(AlertLinks.REDIRECT)
  @Needs(value = Scope.READ, readModel = false)
  @Needs.Unlogged
  ResponseEntity<byte[]> conversations(
      SignedInSession visit, @PathVariable String id, RawParameters raw) {
    AlertRule rule = rules.require(visit.workspace(), id);
    Instant end = raw.time("at").orElseThrow(() -> RawParameters.refusal("at", "a time", null));
    return Html.redirect(AlertLinks.conversations(rule.condition(), end));
  }

  private ResponseEntity<byte[]> page(int status, SignedInSession visit, AlertForm form) {
    return Html.page(
        status, "settings/alerts", new Model(visit, rules.of(visit.workspace()), form));
  }
}
