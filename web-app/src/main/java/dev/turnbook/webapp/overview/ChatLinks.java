package dev.turnbook.webapp.overview;

import dev.turnbook.query.conversation.ConversationSort;
import dev.turnbook.query.conversation.TurnFilter;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.failures.FailureGroup;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.page.PageQuery;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Addresses of the list that find exactly the chats behind a figure. */
public record ChatLinks(PageQuery filters) {

  static ChatLinks between(ZonedDateTime from, ZonedDateTime to) {
    return new ChatLinks(
        PageQuery.NONE
            .with("turnFrom", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(from))
            .with("turnTo", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(to)));
  }

  /** Opens the example's turn. A failure that only a transcript shows is found by its group. */
  public static String example(FailureGroup group, FailureGroup.Example example) {
    return example.traceId() == null
        ? PageQuery.NONE
            .with("failure", group.id())
            .on(Links.conversation(example.conversationId()))
        : Links.turn(example.conversationId(), example.traceId(), example.spanId());
  }

  /** Only the turns of one group. */
  ChatLinks in(Dimension dimension, String key) {
    return new ChatLinks(filters.with("turnBy", dimension.field()).with("turnKey", key));
  }

  boolean isOf(Dimension dimension) {
    return filters.get("turnBy").equals(dimension.field());
  }

  public String all() {
    return filters.on(Links.CONVERSATIONS);
  }

  public String byAttention() {
    return filters.with("sort", ConversationSort.ATTENTION.label()).on(Links.CONVERSATIONS);
  }

  public String withFailure(String id) {
    return filters.with("failure", id).on(Links.CONVERSATIONS);
  }

  String withFailed(TurnFilter.Trouble trouble) {
    return filters
        .with("turnFailed", trouble.name().toLowerCase(Locale.ROOT))
        .on(Links.CONVERSATIONS);
  }

  /** Where calls of the group's own model or tool failed. */
  String withFailedOwnCalls() {
    return withFailed(isOf(Dimension.MODEL) ? TurnFilter.Trouble.MODEL : TurnFilter.Trouble.TOOL);
  }

  String withScore(String name) {
    return filters.with("turnScore", name).on(Links.CONVERSATIONS);
  }
}
