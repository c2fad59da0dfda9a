package dev.turnbook.webapp.history;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.application.privacy.ErasureReceipt;
import dev.turnbook.command.privacy.erasure.Eraser;
import dev.turnbook.command.privacy.erasure.Erasure;
import dev.turnbook.command.privacy.erasure.ErasureStore;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Asks before it erases a conversation, and shows the receipt afterwards. */
@RestController
public record ErasurePage(ReadModel readModel, Eraser eraser, ErasureStore erasures) {
  private static final String PATH = Links.CONVERSATIONS + "/{id}/erasure";

  /** {@code erasure} is absent until the chat is erased. */
  public record Model(SignedInSession visit, ChatWithHistory chat, @Nullable Erasure erasure) {
    /** The receipt as the API gives it, which is what a restore reads. */
    public String receipt() {
      return Json.OWN
          .writerWithDefaultPrettyPrinter()
          .writeValueAsString(
              new ErasureReceipt(false, List.of(chat.id()), List.of(requireNonNull(erasure)), 0));
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> show(SignedInSession visit, @PathVariable String id) {
    ChatWithHistory chat = ChatWithHistory.find(readModel, visit, id);
    Erasure erasure = erasures.latest(id).filter(latest -> latest.liftedAt() == null).orElse(null);
    return Html.page(
        erasure == null ? "history/erase" : "history/receipt", new Model(visit, chat, erasure));
  }

  @PostMapping(PATH)
  @Needs(Scope.ADMIN)
  ResponseEntity<byte[]> erase(SignedInSession visit, @PathVariable String id, RawParameters raw) {
    ChatWithHistory chat = ChatWithHistory.find(readModel, visit, id);
    if (!raw.text("confirmed").orElse("").equals("true")) {
      throw Refusal.invalid("Nothing was erased, since the box that confirms it was not ticked.");
    }
    eraser.erase(visit.caller(), List.of(id));
    return Html.redirect(chat.link("erasure"));
  }
}
