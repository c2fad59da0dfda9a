package dev.turnbook.webapp.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Objects;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Shows a stretch of a conversation, with each turn's steps beside its messages. */
@RestController
public record ChatPage(WindowReader windows) {
  /** How many entries a page opens with. */
  public static final int SIZE = 20;

  /** How far an open page grows as turns arrive. */
  public static final int MAX_SIZE = 200;

  private static final String PATH = Links.CONVERSATIONS + "/{id}";

  /** What the page shows. */
  public record Model(SignedInSession visit, Window window, ChatAddress address) {
    public ConversationSummary chat() {
      return window.summary();
    }

    public boolean isPast() {
      return address.version() != null;
    }

    /** Whether it shows one entry with nothing cut. */
    public boolean isWhole() {
      return address.whole();
    }

    public String at(String cursor) {
      return place(cursor).on(Links.conversation(chat().id()));
    }

    public Excerpt excerpt(String cursor) {
      return isWhole()
          ? Excerpt.WHOLE
          : Excerpt.preview(
              place(cursor).with("whole", "true").on(Links.conversation(chat().id())));
    }

    /** Where this page's entries begin, for a script that reads them again. */
    public String start() {
      return window.earlier() == null || window.entries().isEmpty()
          ? "first"
          : window.entries().get(0).cursor();
    }

    /** The span that the address names, if any. */
    public String span() {
      return address.span();
    }

    /** A window at a trace begins with its turn. */
    public boolean isTarget(Window.Entry entry) {
      String trace = address.trace();
      return window.entries().stream()
          .filter(each -> each.outline() != null && each.outline().traceIds().contains(trace))
          .findFirst()
          .filter(first -> first.cursor().equals(entry.cursor()))
          .isPresent();
    }

    private PageQuery place(String cursor) {
      return PageQuery.NONE
          .with("version", Objects.toString(address.version(), ""))
          .with("at", cursor);
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(SignedInSession visit, @PathVariable String id, RawParameters raw) {
    ChatAddress address = ChatAddress.parse(PageQuery.of(raw));
    Window window =
        address.version() == null
            ? windows.read(visit.workspace(), id, address.anchor(), address.size())
            : windows.ofVersion(
                visit.workspace(), id, address.version(), address.anchor(), address.size());
    return Html.page("chat/page", new Model(visit, window, address));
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
}
