package dev.turnbook.webapp.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.session.SignedInSession;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.PastConversations;
import dev.turnbook.query.conversation.Window;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Html;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Locale;
import java.util.Map;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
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
  public record Model(SignedInSession visit, Window window, PageQuery query) {
    public ConversationSummary chat() {
      return window.summary();
    }

    public boolean isPast() {
      return query.has("version");
    }

    /** Whether it shows one entry with nothing cut. */
    public boolean isWhole() {
      return query.has("whole");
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
      return query.get("span").toLowerCase(Locale.ROOT);
    }

    /** A window at a trace begins with its turn. */
    public boolean isTarget(Window.Entry entry) {
      String trace = query.get("trace").toLowerCase(Locale.ROOT);
      return window.entries().stream()
          .filter(each -> each.outline() != null && each.outline().traceIds().contains(trace))
          .findFirst()
          .filter(first -> first.cursor().equals(entry.cursor()))
          .isPresent();
    }

    private PageQuery place(String cursor) {
      return PageQuery.NONE.with("version", query.get("version")).with("at", cursor);
    }
  }

  @GetMapping(PATH)
  @Needs(Scope.READ)
  ResponseEntity<byte[]> show(
      SignedInSession visit, @PathVariable String id, @RequestParam Map<String, String> fields) {
    PageQuery query = new PageQuery(fields);
    Window window =
        query.has("version")
            ? windows.ofVersion(
                visit.workspace(),
                id,
                PastConversations.version("version", query.get("version")),
                anchor(query),
                size(query))
            : windows.read(visit.workspace(), id, anchor(query), size(query));
    return Html.page("chat/page", new Model(visit, window, query));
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

  private static WindowAnchor anchor(PageQuery query) {
    if (query.has("trace")) {
      return WindowAnchor.at(query.get("trace"), query.values().get("span"));
    }
    return switch (query.get("at")) {
      case "" -> WindowAnchor.LATEST;
      case "first" -> WindowAnchor.FIRST;
      default -> WindowAnchor.parse(query.get("at"));
    };
  }

  private static int size(PageQuery query) {
    if (query.has("whole")) {
      return 1;
    }
    String limit = query.values().getOrDefault("limit", Integer.toString(SIZE));
    if (!limit.matches("[1-9]\\d{0,2}") || Integer.parseInt(limit) > MAX_SIZE) {
      throw Refusal.invalid(
          "limit must be from 1 to %d, not %s".formatted(MAX_SIZE, Refusal.quote(limit)));
    }
    return Integer.parseInt(limit);
  }
}
