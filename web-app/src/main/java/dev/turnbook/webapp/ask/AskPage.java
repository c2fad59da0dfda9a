package dev.turnbook.webapp.ask;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.quality.ask.Answer;
import dev.turnbook.quality.ask.Citation;
import dev.turnbook.quality.ask.ModelConnection;
import dev.turnbook.quality.ask.Question;
import dev.turnbook.quality.ask.Questions;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Draft;
import dev.turnbook.webapp.page.FieldLabels;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.KeepsTyped;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes a question about a conversation, and shows its answer once, since nothing is stored. */
@RestController
public record AskPage(WindowReader windows, Questions questions) {
  private static final String PATH = Links.CONVERSATIONS + "/{id}/ask";
  private static final Map<String, String> LABELS =
      Map.of("question", "Question", "integration", "Connection", "model", "Model");

  /** What the page shows. */
  public record Model(
      SignedInSession visit,
      ConversationSummary chat,
      List<ModelConnection> connections,
      boolean off,
      PageQuery form,
      @Nullable Answer answer,
      @Nullable String error) {
    public String action() {
      return Links.keepingList(Links.conversation(chat.id()) + "/ask");
    }

    public String link(Citation citation) {
      Integer message = citation.messageIndex();
      // Only an imported message has an address of its own.
      PageQuery place =
          citation.traceId() == null
              ? PageQuery.NONE.with(
                  "message", message == null ? null : Integer.toString(message + 1))
              : PageQuery.NONE
                  .with("trace", citation.traceId())
                  .with("turnIndex", Objects.toString(citation.turnIndex(), ""))
                  .with("span", citation.spanId());
      return place.on(Links.conversation(chat.id()));
    }

    public String place(Citation citation) {
      if (citation.messageIndex() != null) {
        return "Message " + (citation.messageIndex() + 1);
      }
      if (citation.traceId() == null) {
        return "The agent's instructions";
      }
      return citation.spanId() == null ? "A traced turn" : "A step";
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> form(SignedInSession visit, @PathVariable String id, Draft draft) {
    return page(200, visit, id, draft.orEmpty(), null, null);
  }

  @PostMapping(PATH)
  @KeepsTyped({"question", "integration", "model"})
  @Needs(Scope.READ)
  ResponseEntity<byte[]> ask(SignedInSession visit, @PathVariable String id, RawParameters raw)
      throws InterruptedException {
    PageQuery form = PageQuery.of(raw);
    try {
      Question question =
          new Question(form.get("question"), form.get("integration"), form.get("model"));
      return page(200, visit, id, form, questions.ask(visit.caller(), id, question), null);
    } catch (Refusal refusal) {
      // Only a refusal of the input speaks of fields.
      String cause =
          refusal.reason() == Refusal.Reason.INVALID
              ? FieldLabels.explain(refusal, LABELS)
              : refusal.detail();
      return page(refusal.reason().status(), visit, id, form, null, cause);
    }
  }

  private ResponseEntity<byte[]> page(
      int status,
      SignedInSession visit,
      String id,
      PageQuery form,
      @Nullable Answer answer,
      @Nullable String error) {
    ConversationSummary chat = windows.read(visit.workspace(), id, WindowAnchor.FIRST, 1).summary();
    return Html.page(
        status,
        "ask/page",
        new Model(
            visit,
            chat,
            questions.connections(visit.workspace()),
            questions.areOff(),
            form,
            answer,
            error));
  }
}
