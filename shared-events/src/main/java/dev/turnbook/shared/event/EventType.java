package dev.turnbook.shared.event;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.shared.payload.Sha256;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The name and revision under which each event is stored. A change to an event's JSON takes a new
 * revision and an upcaster; the stored examples in the tests hold this.
 */
public enum EventType {
  CHAT_OPENED(ConversationEvent.ChatOpened.class, 1),
  SPANS_RECORDED(ConversationEvent.SpansRecorded.class, 1),
  SPANS_ATTACHED(ConversationEvent.SpansAttached.class, 1),
  TRACE_RESTATED(ConversationEvent.TraceRestated.class, 1),
  CONVERSATION_BUILT(ConversationEvent.ConversationBuilt.class, 1),
  CONVERSATION_WITHDRAWN(ConversationEvent.ConversationWithdrawn.class, 1),
  TRANSCRIPT_IMPORTED(ConversationEvent.TranscriptImported.class, 1),
  BUILT_TRANSCRIPT_REPLACED(ConversationEvent.BuiltTranscriptReplaced.class, 1),
  TRANSCRIPT_REPLACED(ConversationEvent.TranscriptReplaced.class, 1),
  TRANSCRIPT_UNCHANGED(ConversationEvent.TranscriptUnchanged.class, 1),
  TEST_MARKED(ConversationEvent.TestMarked.class, 1),
  TEST_MARK_LIFTED(ConversationEvent.TestMarkLifted.class, 1),
  SCORE_RECORDED(ConversationEvent.ScoreRecorded.class, 1),
  CONVERSATION_REREAD(ConversationEvent.ConversationReread.class, 1),
  PAYLOADS_REDACTED(ConversationEvent.PayloadsRedacted.class, 1),
  CONVERSATION_ERASED(ConversationEvent.ConversationErased.class, 1),
  ERASURE_LIFTED(ConversationEvent.ErasureLifted.class, 1);

  /**
   * Each event's own hash is kept under this key of its metadata, because the stored bytes that it
   * covers are out of reach once an event has been upcast.
   */
  public static final String HASH = "hash";

  private static final Map<Class<?>, EventType> BY_CLASS =
      Arrays.stream(values()).collect(Collectors.toMap(type -> type.eventClass, type -> type));
  private static final Map<String, EventType> BY_NAME =
      Arrays.stream(values()).collect(Collectors.toMap(type -> type.storedName, type -> type));

  private final Class<? extends ConversationEvent> eventClass;
  private final String storedName = name().toLowerCase(Locale.ROOT).replace('_', '-');
  private final String revision;

  /** A stored type or revision that this release does not have. */
  public static final class Unknown extends IllegalStateException {
    private Unknown(String message) {
      super(message);
    }
  }

  EventType(Class<? extends ConversationEvent> eventClass, int revision) {
    this.eventClass = eventClass;
    this.revision = Integer.toString(revision);
  }

  public static EventType of(Class<?> eventClass) {
    return requireNonNull(BY_CLASS.get(eventClass));
  }

  /** Finds a stored type. An unknown one throws, since skipping its events would hide history. */
  public static EventType stored(String name, String revision) {
    EventType type = BY_NAME.get(name);
    if (type == null || !type.revision.equals(revision)) {
      throw new Unknown(
          "This release does not know the event type %s, revision %s".formatted(name, revision));
    }
    return type;
  }

  /** The hash that the next event of the conversation carries, over an event as it is stored. */
  public String hash(byte[] storedJson) {
    return Sha256.hex((storedName + '\n' + revision + '\n').getBytes(UTF_8), storedJson);
  }

  public Class<? extends ConversationEvent> eventClass() {
    return eventClass;
  }

  public String storedName() {
    return storedName;
  }

  public String revision() {
    return revision;
  }
}
