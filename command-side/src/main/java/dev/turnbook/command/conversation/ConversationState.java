package dev.turnbook.command.conversation;

import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.TraceShare;
import dev.turnbook.shared.event.Transcript;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * All that the aggregate remembers: never text, never a growing list.
 *
 * @param lastHash the hash of the latest event
 * @param imported absent until the first import
 */
record ConversationState(
    long version,
    @Nullable String lastHash,
    Instant lastAt,
    Standing standing,
    int tracesWithWords,
    int testMarks,
    @Nullable Imported imported) {

  static final ConversationState NEW =
      new ConversationState(0, null, Instant.MIN, Standing.NO_CONVERSATION, 0, 0, null);

  enum Standing {
    /** The chat has nothing yet, has only traces without words, or is a test. */
    NO_CONVERSATION,
    BUILT,
    IMPORTED,
    ERASED
  }

  /**
   * The current import.
   *
   * @param firstAt when the conversation was first imported
   * @param contentVersion the version at which an import last changed a payload of the transcript
   */
  record Imported(Transcript transcript, Instant firstAt, long contentVersion) {}

  ConversationState after(ChainedEvent chained) {
    ConversationEvent event = chained.event();
    EventType type = EventType.of(event.getClass());
    if (type == EventType.CONVERSATION_ERASED) {
      return new ConversationState(
          event.stamp().version(), chained.hash(), event.stamp().at(), Standing.ERASED, 0, 0, null);
    }
    return new ConversationState(
        event.stamp().version(),
        chained.hash(),
        event.stamp().at(),
        standingAfter(type),
        tracesWithWords
            + (event instanceof ConversationEvent.TraceChange change
                ? wordsGained(change.trace())
                : 0),
        testMarks
            + (type == EventType.TEST_MARKED ? 1 : 0)
            - (type == EventType.TEST_MARK_LIFTED ? 1 : 0),
        event instanceof ConversationEvent.Import anImport
            ? importedAfter(anImport)
            : importedWithout(event));
  }

  private Standing standingAfter(EventType type) {
    return switch (type) {
      case CONVERSATION_BUILT -> Standing.BUILT;
      case CONVERSATION_WITHDRAWN, ERASURE_LIFTED -> Standing.NO_CONVERSATION;
      case TRANSCRIPT_IMPORTED, BUILT_TRANSCRIPT_REPLACED -> Standing.IMPORTED;
      case CONVERSATION_ERASED -> Standing.ERASED;
      case CHAT_OPENED,
          SPANS_RECORDED,
          SPANS_ATTACHED,
          TRACE_RESTATED,
          TRANSCRIPT_REPLACED,
          TRANSCRIPT_UNCHANGED,
          TEST_MARKED,
          TEST_MARK_LIFTED,
          SCORE_RECORDED,
          SCORE_WITHDRAWN,
          COMMENT_RECORDED,
          COMMENT_WITHDRAWN,
          CONVERSATION_REREAD,
          PAYLOADS_REDACTED ->
          standing;
    };
  }

  private static int wordsGained(TraceShare trace) {
    return (trace.hasWords() ? 1 : 0) - (trace.hadWords() ? 1 : 0);
  }

  private Imported importedAfter(ConversationEvent.Import event) {
    Transcript next = event.transcript();
    if (imported == null) {
      return new Imported(next, event.stamp().at(), event.stamp().version());
    }
    boolean sameContent = next.payloads().equals(imported.transcript.payloads());
    return new Imported(
        next, imported.firstAt, sameContent ? imported.contentVersion : event.stamp().version());
  }

  /** Drops redacted payloads, so that expired metadata is not carried into the next import. */
  private @Nullable Imported importedWithout(ConversationEvent event) {
    return imported != null && event instanceof PayloadsRedacted redaction
        ? new Imported(
            imported.transcript.without(redaction.payloads()),
            imported.firstAt,
            imported.contentVersion)
        : imported;
  }
}
