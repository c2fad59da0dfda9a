package dev.turnbook.webapp.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.PlaceReader;
import dev.turnbook.query.conversation.PlacedWindow;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.reader.dialect.VoiceFacts;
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
import dev.turnbook.webapp.review.ChatNotes;
import dev.turnbook.webapp.review.ReviewForms;
import dev.turnbook.webapp.review.ReviewPanel;
import dev.turnbook.webapp.review.ReviewPanels;
import dev.turnbook.webapp.suites.SuiteOffer;
import dev.turnbook.webapp.suites.SuiteOffers;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Shows a stretch of a conversation, with each turn's steps beside its messages, and takes the
 * forms of its review panel.
 */
@RestController
public record ChatPage(
    WindowReader windows,
    PlaceReader places,
    ReviewPanels panels,
    ReviewForms forms,
    SuiteOffers offers) {
  /** How many entries a page opens with. */
  public static final int SIZE = 20;

  /** How far an open page grows as turns arrive. */
  public static final int MAX_SIZE = 200;

  private static final int HIT_CHARS = 12_000;
  private static final int HIT_ITEMS = 100;

  private static final String PATH = Links.CONVERSATIONS + "/{id}";

  /** What the page shows. */
  public record Model(
      SignedInSession visit,
      ChatAddress address,
      PlacedWindow placed,
      List<VoiceFacts.Recording> recordings,
      ChatNotes notes,
      SuiteOffer suites) {
    public Window window() {
      return placed.window();
    }

    public ConversationSummary chat() {
      return window().summary();
    }

    public ChatPlaces places() {
      return new ChatPlaces(address, placed);
    }

    public boolean isPast() {
      return address.request().version() != null;
    }

    /** Whether it shows one entry with nothing cut. */
    public boolean isWhole() {
      return address.query().has("whole");
    }

    public Excerpt excerpt(String cursor) {
      return isWhole() ? Excerpt.WHOLE : Excerpt.preview(places().whole(cursor));
    }

    /** The turn of a hit shows more, so that the hit is seldom in what is cut. */
    public Excerpt excerpt(int entry) {
      String cursor = window().entries().get(entry).cursor();
      return !isWhole() && isTarget(entry) && placed.hits() != null
          ? new Excerpt(HIT_CHARS, HIT_ITEMS, places().whole(cursor))
          : excerpt(cursor);
    }

    /** The span that the address names, in lower case; empty without one. */
    public String span() {
      return address.query().get("span").toLowerCase(Locale.ROOT);
    }

    public boolean isTarget(int entry) {
      return placed.numbers().get(entry).equals(placed.target())
          || (isWhole() && placed.hits() != null);
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(
      SignedInSession visit,
      @PathVariable String id,
      RawParameters raw,
      Draft draft,
      HttpServletRequest request) {
    return page(visit, request, id, PageQuery.of(raw), draft.orEmpty(), null);
  }

  @PostMapping(PATH + "/review")
  @KeepsTyped(
      value = {"text", "name", "value", "label", "explanation"},
      again = "If it was for a turn or a message, choose that again.")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> review(
      SignedInSession visit, @PathVariable String id, RawParameters raw, HttpServletRequest request)
      throws InterruptedException {
    PageQuery sent = PageQuery.of(raw);
    try {
      return backToChat(id, sent, forms.save(visit.caller(), id, sent));
    } catch (Refusal refusal) {
      return page(visit, request, id, sent, sent, refusal);
    }
  }

  @PostMapping(PATH + "/review/withdraw")
  @Needs(Scope.REVIEW)
  ResponseEntity<byte[]> withdraw(
      SignedInSession visit, @PathVariable String id, RawParameters raw, HttpServletRequest request)
      throws InterruptedException {
    PageQuery sent = PageQuery.of(raw);
    try {
      return backToChat(id, sent, forms.withdraw(visit.caller(), id, sent));
    } catch (Refusal refusal) {
      return page(visit, request, id, sent, PageQuery.NONE, refusal);
    }
  }

  /** An open page asks for this, and reads itself again once it has changed. */
  @GetMapping(PATH + "/version")
  @Needs(Scope.READ)
  @Needs.Unlogged
  ResponseEntity<byte[]> version(SignedInSession visit, @PathVariable String id) {
    return ResponseEntity.ok()
        .contentType(MediaType.TEXT_PLAIN)
        .cacheControl(CacheControl.noStore())
        .body(Long.toString(windows.version(visit.workspace(), id)).getBytes(UTF_8));
  }

  private ResponseEntity<byte[]> page(
      SignedInSession visit,
      HttpServletRequest request,
      String id,
      PageQuery query,
      PageQuery form,
      @Nullable Refusal refusal) {
    ChatAddress address = ChatAddress.parse(query);
    PlacedWindow placed = places.read(visit.workspace(), id, address.request());
    var recordings =
        CallRecordings.around(
            placed.window(), windows, visit.workspace(), address.request().version());
    String error = refusal == null ? null : ReviewForms.explain(refusal);
    ReviewPanel panel = panels.of(visit, request, placed.window(), address.query(), form, error);
    String chat = placed.window().summary().id();
    SuiteOffer suites =
        offers.of(visit, List.of(chat), address.query().on(Links.conversation(chat)));
    return Html.page(
        refusal == null ? 200 : refusal.reason().status(),
        "chat/page",
        new Model(visit, address, placed, recordings, new ChatNotes(placed, panel), suites));
  }

  private static ResponseEntity<byte[]> backToChat(
      String id, PageQuery sent, ReviewForms.Done done) {
    ChatAddress address = ChatAddress.parse(sent);
    PageQuery place =
        done.turn().isEmpty() ? address.query() : address.carried().with("turn", done.turn());
    return Notices.redirect(
        place.on(Links.conversation(id)), Notice.done(done.words()).in(ReviewPanel.NOTICE));
  }
}
