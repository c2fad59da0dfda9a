package dev.turnbook.webapp.review;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ListRequest;
import dev.turnbook.webapp.list.ListFilters;
import dev.turnbook.webapp.list.ListPlace;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import dev.turnbook.webapp.page.ViewerZone;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Optional;

/**
 * The list that a reviewer goes through. A chat's address carries it as {@code list}, like any
 * other list but with a prefix, so every link within the chat keeps the reviewer in the queue.
 *
 * @param query the list's filters and order
 */
public record QueuePlace(PageQuery query) {
  static final String PATH = Links.REVIEW;
  static final String AFTER = "after";
  static final String BEFORE = "before";
  private static final String PREFIX = "review.";

  /** Empty unless the value of {@code list} is a queue's. */
  static Optional<QueuePlace> parse(String list) {
    return list.startsWith(PREFIX)
        ? Optional.of(new QueuePlace(ListPlace.parse(list.substring(PREFIX.length())).query()))
        : Optional.empty();
  }

  /** Refuses a bad filter. */
  ListRequest request(String workspace, HttpServletRequest request) {
    return new ListFilters(query, ViewerZone.ofBrowser(request)).request(workspace);
  }

  /** Opens a chat at what the queue asks for, else at its first signal, else at its start. */
  String chat(ConversationSummary chat) {
    PageQuery place = query.only(List.of("cause", "signal", "failure"));
    if (place.values().isEmpty()) {
      place =
          chat.signalKinds().isEmpty()
              ? place.with("at", "first")
              : place.with("signal", Links.ANY_SIGNAL);
    }
    return place
        .with("list", PREFIX + new ListPlace(query).value())
        .on(Links.conversation(chat.id()));
  }

  /** Leads to the first chat that is left. */
  public String start() {
    return query.on(PATH);
  }

  public String after(String id) {
    return query.with(AFTER, id).on(PATH);
  }

  public String before(String id) {
    return query.with(BEFORE, id).on(PATH);
  }

  public String list() {
    return query.on(Links.CONVERSATIONS);
  }

  /** The agreement within the same chats, whoever has reviewed them. */
  public String agreement() {
    return query.without("notReviewedBy", "sort", "limit").on(AgreementPage.PATH);
  }
}
