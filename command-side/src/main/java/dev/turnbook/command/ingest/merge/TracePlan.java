package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.reader.span.ReceivedSpan;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The difference between where a trace's spans are and where they belong. Maps are by conversation
 * id.
 *
 * @param chats the chats that get a share of the trace, or keep one
 * @param tests the tests that this trace makes each chat part of
 * @param erased the spans that belong to erased chats, and are not kept
 * @param held all the spans of a trace that names no chat; else none
 * @param pastLimit the spans that the trace has no room for
 */
record TracePlan(
    List<ChatName> chats,
    List<ShareChange> changes,
    Map<String, Set<String>> tests,
    Map<String, List<ReceivedSpan>> erased,
    List<ReceivedSpan> held,
    boolean atLimit,
    List<ReceivedSpan> pastLimit) {
  static final TracePlan NO_CHANGE =
      new TracePlan(List.of(), List.of(), Map.of(), Map.of(), List.of(), false, List.of());

  /** Whether a chat loses spans that another, living or erased, may have gained. */
  boolean movesSpans() {
    return changes.stream().anyMatch(ShareChange::restates) && changes.size() + erased.size() > 1;
  }

  /**
   * A conversation's share of the trace becomes {@code spans}.
   *
   * @param restates whether its earlier payloads are superseded, since it loses spans
   * @param unstored the spans that are in no payload of the share yet
   */
  record ShareChange(
      String conversation,
      boolean restates,
      List<ReceivedSpan> spans,
      List<ReceivedSpan> unstored) {}
}
