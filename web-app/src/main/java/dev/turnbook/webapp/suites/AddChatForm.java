package dev.turnbook.webapp.suites;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.suites.CaseDefinition;
import dev.turnbook.quality.suites.CaseRequest;
import dev.turnbook.quality.suites.RecordedMessages;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.quality.suites.Suites;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.Notice;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Makes a case of a chat in one click, and leads to the case. */
@RestController
record AddChatForm(
    SuiteStore store,
    Suites suites,
    RecordedMessages recorded,
    WindowReader windows,
    JudgeStore judges) {
  @PostMapping(SuiteLinks.ADD_CHAT)
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> add(SignedInSession visit, RawParameters raw) {
    PageQuery sent = PageQuery.of(raw);
    WayBack back = WayBack.of(sent);
    try {
      return add(visit.workspace(), sent, back);
    } catch (Refusal refusal) {
      if (!back.exists()) {
        throw refusal;
      }
      return Notices.redirect(
          back.address(),
          new Notice("bad", "No case was made. " + refusal.detail() + '.', "", null));
    }
  }

  private ResponseEntity<byte[]> add(String workspace, PageQuery sent, WayBack back) {
    String id = sent.get("conversation");
    for (Suite holder : store.replaying(workspace, id)) {
      Optional<TestCase> existing = store.caseOf(holder, id);
      if (existing.isPresent()) {
        return Notices.redirect(
            back.keptOn(SuiteLinks.testCase(holder, existing.get())),
            new Notice("info", "This chat was a case already, so nothing was added.", "", null));
      }
    }
    // Reading comes first, so that a chat that cannot be a case leaves no new suite behind.
    int messages = recorded.of(workspace, CaseDefinition.ofConversation(id, null, null)).size();
    CaseDefinition definition =
        CaseDefinition.ofConversation(id, null, Math.min(messages, CaseRequest.MAX_MESSAGES))
            .asserting(firstAssertions(workspace, id).about(sent.get("cause"), sent.get("kind")));
    Suite suite = chosen(workspace, sent);
    TestCase added = suites.addCase(suite, new CaseRequest(null, definition));
    return Notices.done(
        back.keptOn(SuiteLinks.testCase(suite, added)),
        "The chat is now a case of %s, with %s."
            .formatted(suite.name(), Formats.count(definition.assertions().size(), "assertion")));
  }

  private FirstAssertions firstAssertions(String workspace, String id) {
    Window chat = windows.read(workspace, id, WindowAnchor.FIRST, 1);
    List<String> judgeNames = judges.of(workspace).stream().map(Judge::name).toList();
    return new FirstAssertions(
        chat.summary().signalKinds(),
        chat.scores().stream()
            .filter(score -> JudgeScores.isFailing(score) && judgeNames.contains(score.name()))
            .toList());
  }

  private Suite chosen(String workspace, PageQuery sent) {
    if (sent.has("suite")) {
      return store.require(workspace, sent.get("suite"));
    }
    return store.byLatestCase(workspace).stream()
        .findFirst()
        .map(usual -> store.require(workspace, usual.id()))
        .orElseGet(() -> suites.create(workspace, SuiteOffer.FIRST_SUITE));
  }
}
