package dev.turnbook.shared.event;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The name under which each of a chat's events is stored. To change an event's JSON, add an {@link
 * Upcaster} here, which makes a new {@link Revision}, and add an example to the tests' {@code
 * stored-events.jsonl}.
 */
public enum EventType {
  CHAT_OPENED(ConversationEvent.ChatOpened.class),
  SPANS_RECORDED(ConversationEvent.SpansRecorded.class, Upcaster.ADD_AT_LIMIT),
  SPANS_ATTACHED(ConversationEvent.SpansAttached.class, Upcaster.ADD_AT_LIMIT),
  TRACE_RESTATED(ConversationEvent.TraceRestated.class, Upcaster.ADD_AT_LIMIT),
  CONVERSATION_BUILT(ConversationEvent.ConversationBuilt.class),
  CONVERSATION_WITHDRAWN(ConversationEvent.ConversationWithdrawn.class),
  TRANSCRIPT_IMPORTED(ConversationEvent.TranscriptImported.class, Upcaster.ADD_INSTRUCTIONS),
  BUILT_TRANSCRIPT_REPLACED(
      ConversationEvent.BuiltTranscriptReplaced.class, Upcaster.ADD_INSTRUCTIONS),
  TRANSCRIPT_REPLACED(ConversationEvent.TranscriptReplaced.class, Upcaster.ADD_INSTRUCTIONS),
  TRANSCRIPT_UNCHANGED(ConversationEvent.TranscriptUnchanged.class, Upcaster.ADD_INSTRUCTIONS),
  TEST_MARKED(ConversationEvent.TestMarked.class),
  TEST_MARK_LIFTED(ConversationEvent.TestMarkLifted.class),
  SCORE_RECORDED(ConversationEvent.ScoreRecorded.class, Upcaster.ADD_REPLACES_ANY_AUTHOR),
  SCORE_WITHDRAWN(ConversationEvent.ScoreWithdrawn.class),
  COMMENT_RECORDED(ConversationEvent.CommentRecorded.class),
  COMMENT_WITHDRAWN(ConversationEvent.CommentWithdrawn.class),
  CONVERSATION_REREAD(ConversationEvent.ConversationReread.class),
  PAYLOADS_REDACTED(ConversationEvent.PayloadsRedacted.class),
  CONVERSATION_ERASED(ConversationEvent.ConversationErased.class),
  ERASURE_LIFTED(ConversationEvent.ErasureLifted.class);

  /**
   * The metadata key for an event's own hash. The hash covers the stored bytes, so it cannot be
   * computed again once the event has been upcast.
   */
  public static final String HASH = "hash";

  private static final Map<Class<?>, EventType> BY_CLASS =
      Arrays.stream(values()).collect(Collectors.toMap(type -> type.eventClass, type -> type));

  private final Class<? extends ConversationEvent> eventClass;
  private final String storedName = name().toLowerCase(Locale.ROOT).replace('_', '-');

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<Upcaster> upcasters;

  EventType(Class<? extends ConversationEvent> eventClass, Upcaster... upcasters) {
    this.eventClass = eventClass;
    this.upcasters = List.of(upcasters);
  }

  public static EventType of(Class<?> eventClass) {
    return requireNonNull(BY_CLASS.get(eventClass));
  }

  public Class<? extends ConversationEvent> eventClass() {
    return eventClass;
  }

  public String storedName() {
    return storedName;
  }

  List<Upcaster> upcasters() {
    return upcasters;
  }
}
