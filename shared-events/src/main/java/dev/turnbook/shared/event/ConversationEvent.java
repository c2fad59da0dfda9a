package dev.turnbook.shared.event;

import dev.turnbook.shared.payload.PayloadRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened to a chat. Events point to users' content and never hold it, so content
 * can be deleted while the event log stays whole. Their JSON is a stored format: see {@link
 * EventType}.
 */
public sealed interface ConversationEvent extends LoggedEvent {

  /** An event that changed the chat's share of a trace. */
  sealed interface TraceChange extends ConversationEvent {
    TraceShare trace();

    @Nullable PayloadRef spans();
  }

  /** An event that posted or withdrew a score. Its actor's name is the score's author. */
  sealed interface ScoreEvent extends ConversationEvent {
    PayloadRef score();

    /** The trace that the score judges, if it names one. */
    @Nullable String traceId();
  }

  /** An event that posted or withdrew a comment. Its actor's name is the comment's author. */
  sealed interface CommentEvent extends ConversationEvent {
    PayloadRef comment();

    /** The trace of the turn that the comment is on, if it is on one. */
    @Nullable String traceId();
  }

  /** An event that an import caused. */
  sealed interface Import extends ConversationEvent {
    Transcript transcript();
  }

  /**
   * The first event of every chat, and the first after an erasure is lifted.
   *
   * @param chatId absent if the chat is opened only to be erased, or only holds the traces of a
   *     test that name no chat
   */
  record ChatOpened(Stamp stamp, @Nullable PayloadRef chatId) implements ConversationEvent {}

  /** Spans arrived for a chat with no imported transcript. */
  record SpansRecorded(Stamp stamp, TraceShare trace, PayloadRef spans) implements TraceChange {}

  /** Spans arrived for an imported transcript, which they leave as it is. */
  record SpansAttached(Stamp stamp, TraceShare trace, PayloadRef spans) implements TraceChange {}

  /**
   * The chat's share of a trace is replaced, as when spans move to a better-named chat.
   *
   * @param spans the chat's whole share now; absent when nothing is left
   */
  record TraceRestated(Stamp stamp, TraceShare trace, @Nullable PayloadRef spans)
      implements TraceChange {}

  /** The chat became a conversation, because one of its traces has words and it is no test. */
  record ConversationBuilt(Stamp stamp) implements ConversationEvent {}

  /** A conversation that was built from traces is no longer shown. The chat keeps its traces. */
  record ConversationWithdrawn(Stamp stamp, Cause cause) implements ConversationEvent {
    public enum Cause {
      MARKED_AS_TEST,
      NO_WORDS_LEFT
    }
  }

  /** An import made a conversation of a chat that was none. */
  record TranscriptImported(Stamp stamp, Transcript transcript) implements Import {}

  /** An import took the place of the messages built from traces. */
  record BuiltTranscriptReplaced(Stamp stamp, Transcript transcript) implements Import {}

  /** An import took the place of an earlier import. */
  record TranscriptReplaced(Stamp stamp, Transcript transcript) implements Import {}

  /** An import repeated the current transcript, metadata and start time. */
  record TranscriptUnchanged(Stamp stamp, Transcript transcript) implements Import {}

  /** The chat became part of a test, by registration or by a mark in a trace. */
  record TestMarked(Stamp stamp, PayloadRef testId) implements ConversationEvent {}

  /** The chat left a test: the test was deleted, or the marked trace moved away. */
  record TestMarkLifted(Stamp stamp, PayloadRef testId) implements ConversationEvent {}

  /**
   * A score was posted, in place of its author's earlier score of the same subject.
   *
   * @param replacesAnyAuthor true only of revision 1, which replaced other authors' scores too
   */
  record ScoreRecorded(
      Stamp stamp, PayloadRef score, @Nullable String traceId, boolean replacesAnyAuthor)
      implements ScoreEvent {}

  /**
   * An author took a score back.
   *
   * @param score the payload that was posted, which stays for past versions until it expires
   */
  record ScoreWithdrawn(Stamp stamp, PayloadRef score, @Nullable String traceId)
      implements ScoreEvent {}

  /** A comment was posted. The event's version is the comment's id. */
  record CommentRecorded(Stamp stamp, PayloadRef comment, @Nullable String traceId)
      implements CommentEvent {}

  /**
   * An author took a comment back.
   *
   * @param comment the payload that was posted, which stays for past versions until it expires
   */
  record CommentWithdrawn(Stamp stamp, PayloadRef comment, @Nullable String traceId)
      implements CommentEvent {}

  /**
   * What the conversation shows may have changed without new content, as after a rebuild with a
   * newer trace reader.
   */
  record ConversationReread(Stamp stamp) implements ConversationEvent {}

  /**
   * Some payloads were deleted. Without this event, a missing payload counts as tampering.
   *
   * @param traceId the trace whose spans the payloads held; absent for other payloads
   * @param replacement the spans that are left, an expired trace's totals, or a verdict without its
   *     quotes and explanation
   */
  record PayloadsRedacted(
      Stamp stamp,
      Reason reason,
      List<Long> payloads,
      @Nullable String traceId,
      @Nullable PayloadRef replacement)
      implements ConversationEvent {
    public enum Reason {
      TRACE_EXPIRED,
      ATTRIBUTES_EXPIRED,
      TRANSCRIPT_EXPIRED,
      /** The payload was a verdict on words that are gone. */
      EVIDENCE_EXPIRED,
      /** The payloads were superseded copies of spans that now belong to an erased chat. */
      ERASED_ELSEWHERE
    }
  }

  /**
   * Every payload that earlier events point to was deleted, and the chat takes no more spans or
   * imports.
   */
  record ConversationErased(Stamp stamp) implements ConversationEvent {}

  /** An erased chat takes spans and imports again, as if it were new. Nothing comes back. */
  record ErasureLifted(Stamp stamp) implements ConversationEvent {}
}
