package dev.turnbook.application.audit;

import static java.util.Objects.requireNonNull;

import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.LoggedEvent;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.Sha256;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the events of one conversation or of one workspace's settings, and checks that each is
 * linked to the one before.
 */
public final class HashChain {
  private static final int SALT_BYTES = 16;

  private final String conversation;
  private long version;
  private @Nullable String hash;

  HashChain(String conversation) {
    this.conversation = conversation;
  }

  /** The payloads that an event points to. */
  public static List<PayloadRef> payloadsOf(ConversationEvent event) {
    Stream<@Nullable PayloadRef> payloads =
        switch (EventType.of(event.getClass())) {
          case CHAT_OPENED -> Stream.ofNullable(((ConversationEvent.ChatOpened) event).chatId());
          case SPANS_RECORDED, SPANS_ATTACHED, TRACE_RESTATED ->
              Stream.ofNullable(((ConversationEvent.TraceChange) event).spans());
          case TRANSCRIPT_IMPORTED,
              BUILT_TRANSCRIPT_REPLACED,
              TRANSCRIPT_REPLACED,
              TRANSCRIPT_UNCHANGED ->
              ((ConversationEvent.Import) event).transcript().payloads().stream();
          case TEST_MARKED -> Stream.of(((ConversationEvent.TestMarked) event).testId());
          case TEST_MARK_LIFTED -> Stream.of(((ConversationEvent.TestMarkLifted) event).testId());
          case SCORE_RECORDED, SCORE_WITHDRAWN ->
              Stream.of(((ConversationEvent.ScoreEvent) event).score());
          case COMMENT_RECORDED, COMMENT_WITHDRAWN ->
              Stream.of(((ConversationEvent.CommentEvent) event).comment());
          case PAYLOADS_REDACTED ->
              Stream.ofNullable(((ConversationEvent.PayloadsRedacted) event).replacement());
          case CONVERSATION_REREAD,
              CONVERSATION_BUILT,
              CONVERSATION_WITHDRAWN,
              CONVERSATION_ERASED,
              ERASURE_LIFTED ->
              Stream.empty();
        };
    return payloads.filter(Objects::nonNull).toList();
  }

  /**
   * The salt's length is checked too, or bytes could move between salt and content under the same
   * hash.
   */
  static void requireContent(Stamp event, PayloadRef payload, byte[] salt, byte[] bytes) {
    if (salt.length != SALT_BYTES || !Sha256.hex(salt, bytes).equals(payload.hash())) {
      throw Finding.editedPayload(event.conversation(), event.version(), payload.id());
    }
  }

  static LoggedEvent read(StoredEvent stored) {
    try {
      LoggedEvent event = stored.revision().read(stored.json());
      requireNonNull(event.stamp().actor().name());
      if (event instanceof ConversationEvent.TraceChange change) {
        requireNonNull(change.trace().traceId());
      } else if (event instanceof ConversationEvent.PayloadsRedacted redacted) {
        redacted.payloads().forEach(Objects::requireNonNull);
      }
      if (event instanceof ConversationEvent ofChat) {
        var unused = payloadsOf(ofChat);
      }
      return event;
    } catch (RuntimeException e) {
      throw Finding.inEvent(
          Finding.Problem.EVENT_EDITED,
          stored.conversation(),
          stored.version(),
          "It is not an event of its type.");
    }
  }

  /** The version of the last event taken; 0 at first. */
  long version() {
    return version;
  }

  ConversationEvent take(StoredEvent stored) {
    return take(stored, ConversationEvent.class);
  }

  <E extends LoggedEvent> E take(StoredEvent stored, Class<E> kind) {
    if (stored.version() != version + 1) {
      throw Finding.inEvent(
          Finding.Problem.EVENT_REMOVED,
          conversation,
          version + 1,
          "The next event has version " + stored.version() + '.');
    }
    String own = stored.hash();
    if (!own.equals(stored.notedHash())) {
      throw edited(stored.version(), "It does not have the hash that is kept beside it.");
    }
    LoggedEvent event = read(stored);
    if (!kind.isInstance(event)) {
      throw edited(stored.version(), "Its type has no place in this chain.");
    }
    Stamp stamp = event.stamp();
    if (!conversation.equals(stamp.conversation()) || stamp.version() != stored.version()) {
      throw edited(stored.version(), "Its stamp names another place.");
    }
    if (!Objects.equals(stamp.previous(), hash)) {
      throw version == 0
          ? edited(1, "The first event names one before it.")
          : edited(version, "It does not have the hash that the next event holds.");
    }
    version++;
    hash = own;
    return kind.cast(event);
  }

  private Finding.Broken edited(long at, String detail) {
    return Finding.inEvent(Finding.Problem.EVENT_EDITED, conversation, at, detail);
  }
}
