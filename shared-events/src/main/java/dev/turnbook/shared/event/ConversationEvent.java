package dev.turnbook.shared.event;

import dev.turnbook.shared.payload.PayloadRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a chat. Events point to users' content and never hold it. Their JSON
 * is a stored format: see {@link EventType}.
 */
public sealed interface ConversationEvent {
  Stamp stamp();

  /** An event that changed the chat's share of a trace. */
  sealed interface TraceChange extends ConversationEvent {
    TraceShare trace();

    @Nullable PayloadRef spans();
  }

  /** An event that an import caused. */
  sealed interface Import extends ConversationEvent {
    Transcript transcript();
  }

  /**
   * The first event of every chat, and the first after an erasure is lifted.
   *
   * @param chatId absent on the chat that keeps a test's traces that name no chat of their own, and
   *     on one that is opened only to be erased
   */
  record ChatOpened(Stamp stamp, @Nullable PayloadRef chatId) implements ConversationEvent {}

  /** Spans arrived for a chat with no imported transcript. */
  record SpansRecorded(Stamp stamp, TraceShare trace, PayloadRef spans) implements TraceChange {}

  /** Spans arrived for an imported transcript, which they leave as it is. */
  record SpansAttached(Stamp stamp, TraceShare trace, PayloadRef spans) implements TraceChange {}

  /**
   * The chat's earlier spans of a trace are superseded.
   *
   * @param spans all that it has of the trace now; absent when nothing is left
   */
  record TraceRestated(Stamp stamp, TraceShare trace, @Nullable PayloadRef spans)
      implements TraceChange {}

  /** The chat's traces now make a conversation. */
  record ConversationBuilt(Stamp stamp) implements ConversationEvent {}

  /** A built conversation is one no longer. Its traces stay. */
  record ConversationWithdrawn(Stamp stamp, Cause cause) implements ConversationEvent {
    /** Why it was withdrawn. */
    public enum Cause {
      MARKED_AS_TEST,
      NO_WORDS_LEFT
    }
  }

  /** An import made the conversation. */
  record TranscriptImported(Stamp stamp, Transcript transcript) implements Import {}

  /** An import took the place of the messages built from traces. */
  record BuiltTranscriptReplaced(Stamp stamp, Transcript transcript) implements Import {}

  /** An import took the place of an earlier import. */
  record TranscriptReplaced(Stamp stamp, Transcript transcript) implements Import {}

  /** An import repeated what was in force. */
  record TranscriptUnchanged(Stamp stamp, Transcript transcript) implements Import {}

  /** The chat became part of a test, by registration or by a mark in a trace. */
  record TestMarked(Stamp stamp, PayloadRef testId) implements ConversationEvent {}

  /** The chat left a test: the test was deleted, or the marked trace moved away. */
  record TestMarkLifted(Stamp stamp, PayloadRef testId) implements ConversationEvent {}

  /**
   * A score was posted.
   *
   * @param traceId the trace that it judges, if it names one
   */
  record ScoreRecorded(Stamp stamp, PayloadRef score, @Nullable String traceId)
      implements ConversationEvent {}

  /** A switch of read model changed what the conversation shows. */
  record ConversationReread(Stamp stamp) implements ConversationEvent {}

  /**
   * Some payloads were deleted.
   *
   * @param traceId the trace that they held spans of, if they did
   * @param replacement what stands in their place: the spans that are left, or an expired trace's
   *     totals
   */
  record PayloadsRedacted(
      Stamp stamp,
      Reason reason,
      List<Long> payloads,
      @Nullable String traceId,
      @Nullable PayloadRef replacement)
      implements ConversationEvent {
    /** Why they were deleted. */
    public enum Reason {
      TRACE_EXPIRED,
      ATTRIBUTES_EXPIRED,
      TRANSCRIPT_EXPIRED,
      /** They were superseded copies of spans that belong to an erased chat. */
      ERASED_ELSEWHERE
    }
  }

  /** Every payload that earlier events point to was deleted, and the chat takes no more. */
  record ConversationErased(Stamp stamp) implements ConversationEvent {}

  /** An erased chat takes spans and imports again, as if it were new. Nothing comes back. */
  record ErasureLifted(Stamp stamp) implements ConversationEvent {}
}
