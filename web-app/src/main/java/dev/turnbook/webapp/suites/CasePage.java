package dev.turnbook.webapp.suites;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.judges.Judge;
import dev.turnbook.quality.judges.JudgeStore;
import dev.turnbook.quality.suites.PersonaModels;
import dev.turnbook.quality.suites.RecordedMessages;
import dev.turnbook.quality.suites.Suite;
import dev.turnbook.quality.suites.SuiteStore;
import dev.turnbook.quality.suites.Suites;
import dev.turnbook.quality.suites.TestCase;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Disclosure;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Notices;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Shows a case, and takes the forms that make, change and delete one. */
@RestController
public record CasePage(
    SuiteStore store,
    Suites suites,
    RecordedMessages recorded,
    WindowReader windows,
    JudgeStore judges,
    PersonaModels personas) {
  private static final String NEW = SuitePage.PATH + "/new-case";
  private static final String PATH = SuitePage.PATH + "/cases/{caseId}";

  /** The button that shows the form again with empty rows, and saves nothing. */
  private static final String MORE = "more";

  private static final String NOT_KEPT = "Changes to its messages and assertions were not kept.";

  /**
   * What the page shows.
   *
   * @param stored absent for a new case
   * @param chat present for a case of a conversation
   * @param grown the list that has just been given empty rows, if any
   */
  public record Model(
      SignedInSession visit,
      Suite suite,
      @Nullable TestCase stored,
      @Nullable ReplayedChat chat,
      CaseForm form,
      List<String> judges,
      boolean hasPersonaModel,
      WayBack back,
      String grown,
      @Nullable String problem) {
    public boolean mayChange() {
      return visit.grant().allows(Scope.REVIEW);
    }

    /** A case whose messages are gone can only be deleted. */
    public boolean isEditable() {
      return mayChange() && (chat == null || chat.loss() == null);
    }

    public String title() {
      if (stored != null) {
        return stored.name();
      }
      return form.hasPersona() ? "New case with a persona" : "New case with a script";
    }

    public String action() {
      return back.keptOn(
          stored == null ? SuiteLinks.newCase(suite) : SuiteLinks.testCase(suite, stored));
    }

    public List<String> tools() {
      return chat == null ? List.of() : chat.tools();
    }
  }

  @GetMapping(NEW)
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> showNew(
      SignedInSession visit, @PathVariable String id, RawParameters raw, Draft draft) {
    PageQuery query = PageQuery.of(raw);
    CaseForm form = CaseForm.blank(query.get("kind")).with(draft);
    return page(visit, store.require(visit.workspace(), id), null, form, query, null);
  }

  @PostMapping(NEW)
  @KeepsTyped(
      value = {"kind", "name", "persona", "description", "goal", "maxTurns"},
      again = NOT_KEPT)
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> create(SignedInSession visit, @PathVariable String id, RawParameters raw) {
    Suite suite = store.require(visit.workspace(), id);
    PageQuery sent = PageQuery.of(raw);
    CaseForm form = CaseForm.typed(sent);
    if (sent.has(MORE)) {
      return page(visit, suite, null, form, sent, null);
    }
    try {
      TestCase added = suites.addCase(suite, form.request(null));
      return Notices.done(
          SuiteLinks.testCase(suite, added), "The case %s was made.".formatted(added.name()));
    } catch (Refusal refusal) {
      return page(visit, suite, null, form, sent, refusal);
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(
      SignedInSession visit,
      @PathVariable String id,
      @PathVariable String caseId,
      RawParameters raw,
      Draft draft,
      Disclosure disclosure) {
    Suite suite = store.require(visit.workspace(), id);
    TestCase stored = store.requireCase(suite, caseId);
    disclose(stored, disclosure);
    return page(visit, suite, stored, CaseForm.of(stored).with(draft), PageQuery.of(raw), null);
  }

  @PostMapping(PATH)
  @KeepsTyped(
      value = {"kind", "name", "persona", "description", "goal", "maxTurns", "messages"},
      again = NOT_KEPT)
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> save(
      SignedInSession visit,
      @PathVariable String id,
      @PathVariable String caseId,
      RawParameters raw,
      Disclosure disclosure) {
    Suite suite = store.require(visit.workspace(), id);
    TestCase stored = store.requireCase(suite, caseId);
    PageQuery sent = PageQuery.of(raw);
    CaseForm form = CaseForm.typed(sent);
    Refusal problem = null;
    if (!sent.has(MORE)) {
      try {
        TestCase saved = suites.replaceCase(suite, caseId, form.request(stored.definition()));
        return Notices.done(
            WayBack.of(sent).keptOn(SuiteLinks.testCase(suite, saved)),
            "The case %s was saved.".formatted(saved.name()));
      } catch (Refusal refusal) {
        problem = refusal;
      }
    }
    disclose(stored, disclosure);
    return page(visit, suite, stored, form, sent, problem);
  }

  @PostMapping(PATH + "/delete")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> delete(
      SignedInSession visit,
      @PathVariable String id,
      @PathVariable String caseId,
      RawParameters raw) {
    Suite suite = store.require(visit.workspace(), id);
    TestCase deleted = suites.deleteCase(suite, caseId);
    return Notices.done(
        WayBack.of(PageQuery.of(raw)).or(SuiteLinks.suite(suite)),
        "The case %s was deleted.".formatted(deleted.name()));
  }

  private static void disclose(TestCase shown, Disclosure disclosure) {
    Optional.ofNullable(shown.definition().conversationId()).ifPresent(disclosure::conversation);
  }

  private ResponseEntity<byte[]> page(
      SignedInSession visit,
      Suite suite,
      @Nullable TestCase stored,
      CaseForm form,
      PageQuery sent,
      @Nullable Refusal refusal) {
    String workspace = visit.workspace();
    ReplayedChat chat =
        stored == null || stored.definition().conversationId() == null
            ? null
            : ReplayedChat.read(workspace, stored.definition(), recorded, windows);
    return Html.page(
        refusal == null ? 200 : refusal.reason().status(),
        "suites/testCase",
        new Model(
            visit,
            suite,
            stored,
            chat,
            form,
            judges.of(workspace).stream().map(Judge::name).toList(),
            personas.of(workspace).isPresent(),
            WayBack.of(sent),
            sent.get(MORE),
            refusal == null ? null : CaseForm.explain(refusal)));
  }
}
