package dev.turnbook.webapp.chat;

import dev.turnbook.query.conversation.VersionRange;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Which stretch of a conversation a {@link ChatPage} shows.
 *
 * @param version null for the latest
 * @param whole whether to show one entry with nothing cut
 * @param trace the trace to point out, in lower case; empty without one
 * @param span the span to point out, likewise
 */
record ChatAddress(
    @Nullable Long version,
    WindowAnchor anchor,
    int size,
    boolean whole,
    String trace,
    String span) {

  static ChatAddress parse(PageQuery query) {
    return new ChatAddress(
        VersionRange.version(query.filled(), "version").orElse(null),
        anchor(query),
        query.has("whole") ? 1 : size(query.filled()),
        query.has("whole"),
        query.get("trace").toLowerCase(Locale.ROOT),
        query.get("span").toLowerCase(Locale.ROOT));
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

  private static int size(RawParameters raw) {
    int max = ChatPage.MAX_SIZE;
    return raw.integer("limit", "[1-9]\\d{0,2}", 1, max, "from 1 to " + max).orElse(ChatPage.SIZE);
  }
}
