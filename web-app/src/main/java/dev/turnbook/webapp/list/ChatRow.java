package dev.turnbook.webapp.list;

import com.google.common.base.CharMatcher;
import dev.turnbook.query.conversation.ConversationSort;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ListedConversation;
import dev.turnbook.query.conversation.WindowAnchor;
import dev.turnbook.query.conversation.search.MarkedText;
import dev.turnbook.query.conversation.search.SearchQuery;
import dev.turnbook.webapp.firsttrace.SampleChat;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row of the list.
 *
 * @param link opens the chat at the turn that the filters found it by
 * @param firstWords null where the chat has none, or the snippet shows them
 * @param snippet empty without a search
 */
public record ChatRow(
    ListedConversation item, String link, @Nullable String firstWords, List<MarkedText> snippet) {

  /** Conditions on turns that a chat's own address cannot say. */
  private static final List<String> NARROWING_TURNS =
      List.of("turnFrom", "turnTo", "turnBy", "tool", "model");

  static ChatRow of(
      ListedConversation item,
      @Nullable String firstWords,
      @Nullable SearchQuery search,
      ListPlace place) {
    String link = link(item, search, place);
    if (search == null || item.snippet() == null) {
      return new ChatRow(item, link, firstWords, List.of());
    }
    String snippet = CharMatcher.whitespace().trimAndCollapseFrom(item.snippet(), ' ');
    boolean repeats =
        firstWords != null && firstWords.startsWith(CharMatcher.is('…').trimTrailingFrom(snippet));
    return new ChatRow(item, link, repeats ? null : firstWords, MarkedText.of(snippet, search));
  }

  static String link(ListedConversation item, @Nullable SearchQuery search, ListPlace place) {
    ConversationSummary chat = item.summary();
    WindowAnchor.AtTrace first = item.firstMatch();
    PageQuery filters = place.query();
    PageQuery turn;
    if (filters.has("cause")) {
      turn = PageQuery.NONE.with("cause", filters.get("cause"));
    } else if (filters.has("signal")) {
      turn = PageQuery.NONE.with("signal", filters.get("signal"));
    } else if (search == null && !chat.signalKinds().isEmpty() && asksOnlyForAttention(filters)) {
      turn = PageQuery.NONE.with("signal", Links.ANY_SIGNAL);
    } else if (first != null && search == null && NARROWING_TURNS.stream().anyMatch(filters::has)) {
      turn = PageQuery.NONE.with("trace", first.traceId()).with("span", first.spanId());
    } else if (filters.has("failure")) {
      turn = PageQuery.NONE.with("failure", filters.get("failure"));
    } else if (search != null
        && !isNamedBy(search, chat)
        && filters.get("q").length() <= Links.MAX_FIND_CHARS) {
      turn = PageQuery.NONE.with("find", filters.get("q"));
    } else {
      turn = PageQuery.NONE.with("show", problemAskedFor(filters));
    }
    return turn.with("list", place.value()).on(Links.conversation(chat.id()));
  }

  /** A filter that names a failure or a problem says better where to look than the order does. */
  private static boolean asksOnlyForAttention(PageQuery filters) {
    return filters.get("sort").equalsIgnoreCase(ConversationSort.ATTENTION.label())
        && !filters.has("failure")
        && problemAskedFor(filters) == null;
  }

  private static boolean isNamedBy(SearchQuery search, ConversationSummary chat) {
    return search.asId().equals(chat.externalId()) || search.asId().equalsIgnoreCase(chat.id());
  }

  private static @Nullable String problemAskedFor(PageQuery filters) {
    if (filters.has("turnFailed")) {
      return filters.get("turnFailed").equalsIgnoreCase("turn") ? "failed" : "failedStep";
    }
    return Stream.of("failed", "failedStep", "differs")
        .filter(flag -> Boolean.parseBoolean(filters.get(flag)))
        .findFirst()
        .orElse(null);
  }

  public boolean isSample() {
    return SampleChat.isSample(item.summary());
  }
}
