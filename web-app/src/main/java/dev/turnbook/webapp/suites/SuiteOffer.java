package dev.turnbook.webapp.suites;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a page offers for making cases of its chats.
 *
 * @param choices the suites to add to, the usual one first
 * @param holders by conversation, the suites that have a case of it
 */
public record SuiteOffer(
    SignedInSession visit,
    WayBack back,
    List<SuiteStore.Named> choices,
    Map<String, List<Suite>> holders) {
  /** The id of the page's one form, which its buttons name. */
  public static final String FORM = "add-to-suite";

  /** The suite that is made for a workspace's first case. */
  static final String FIRST_SUITE = "Regressions";

  public List<Suite> holding(String conversation) {
    return holders.getOrDefault(conversation, List.of());
  }

  public boolean mayAdd(String conversation) {
    return visit.grant().allows(Scope.REVIEW) && holding(conversation).isEmpty();
  }

  public boolean mayAddAny() {
    return holders.keySet().stream().anyMatch(this::mayAdd);
  }

  public String action() {
    return back.keptOn(SuiteLinks.ADD_CHAT);
  }

  public String adding(String conversation) {
    return about(conversation).on(SuiteLinks.ADD_CHAT);
  }

  /** Adds an issue's example, with the assertion that its cause calls for. */
  public String adding(Issue issue, Issue.Example example) {
    String kind =
        issue.causes().stream()
            .filter(cause -> cause.id().equals(example.cause()))
            .flatMap(cause -> Stream.ofNullable(cause.kind()))
            .findAny()
            .orElse("");
    return about(example.conversationId())
        .with("cause", example.cause())
        .with("kind", kind)
        .on(SuiteLinks.ADD_CHAT);
  }

  /** Leads to a conversation's case, whose id only its suite knows. */
  public String caseIn(Suite suite, String conversation) {
    return about(conversation).on(SuiteLinks.suite(suite));
  }

  private PageQuery about(String conversation) {
    return back.query().with("conversation", conversation);
  }
}
