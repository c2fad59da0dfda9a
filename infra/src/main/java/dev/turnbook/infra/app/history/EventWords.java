package dev.turnbook.infra.app.history;

import dev.turnbook.query.model.HistoryRow;
import dev.turnbook.shared.event.EventType;

/** What an event means, in plain words. */
final class EventWords {
  private EventWords() {}

  static String of(EventType type, HistoryRow.Details details) {
    String words =
        switch (type) {
          case CHAT_OPENED -> "Chat first seen";
          case SPANS_RECORDED -> "Spans arrived";
          case SPANS_ATTACHED -> "Spans arrived for the transcript";
          case TRACE_RESTATED -> "A trace's spans were replaced or moved";
          case CONVERSATION_BUILT -> "Conversation built from traces";
          case CONVERSATION_WITHDRAWN -> "Conversation withdrawn";
          case TRANSCRIPT_IMPORTED -> "Transcript imported";
          case BUILT_TRANSCRIPT_REPLACED ->
              "Transcript imported, in place of the messages from traces";
          case TRANSCRIPT_REPLACED -> "Transcript imported, in place of the one before";
          case TRANSCRIPT_UNCHANGED -> "Transcript imported again, unchanged";
          case TEST_MARKED -> "Marked as a test";
          case TEST_MARK_LIFTED -> "Test mark lifted";
          case SCORE_RECORDED -> "Score recorded";
          case CONVERSATION_REREAD -> "Read again after a rebuild";
          case PAYLOADS_REDACTED -> "Content deleted";
          case CONVERSATION_ERASED -> "Conversation erased";
          case ERASURE_LIFTED -> "Chat id unblocked";
        };
    String reason = details.reason();
    return reason == null ? words : words + ": " + reason.replace('-', ' ');
  }
}
