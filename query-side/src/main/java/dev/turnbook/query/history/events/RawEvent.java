package dev.turnbook.query.history.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Transcript;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An event with the content that it points to.
 *
 * @param payloads by the name of the event's field that points to each
 */
record RawEvent(
    long position,
    String type,
    String conversationId,
    ConversationEvent event,
    Map<String, Payload> payloads) {
  /**
   * @param content JSON; absent once erased or expired
   */
  record Payload(boolean deleted, @JsonRawValue @Nullable String content) {}

  private record Pointer(
      String field, @Nullable PayloadRef target, Function<byte[], byte[]> toJson) {}

  static RawEvent of(long position, ConversationEvent event, ContentReader content) {
    Map<String, Payload> payloads = new LinkedHashMap<>();
    for (Pointer pointer : pointers(event)) {
      PayloadRef target = pointer.target();
      if (target != null) {
        Optional<String> json =
            content
                .findPayload(target.id())
                .map(pointer.toJson())
                .map(bytes -> new String(bytes, UTF_8));
        payloads.put(pointer.field(), new Payload(json.isEmpty(), json.orElse(null)));
      }
    }
    return new RawEvent(
        position,
        EventType.of(event.getClass()).storedName(),
        event.stamp().conversation(),
        event,
        payloads);
  }

  long contentChars() {
    return payloads.values().stream()
        .mapToLong(payload -> requireNonNullElse(payload.content(), "").length())
        .sum();
  }

  private static List<Pointer> pointers(ConversationEvent event) {
    return switch (EventType.of(event.getClass())) {
      case CHAT_OPENED ->
          List.of(
              new Pointer(
                  "chatId", ((ConversationEvent.ChatOpened) event).chatId(), RawEvent::text));
      case SPANS_RECORDED, SPANS_ATTACHED, TRACE_RESTATED ->
          List.of(
              new Pointer(
                  "spans", ((ConversationEvent.TraceChange) event).spans(), RawEvent::spans));
      case TRANSCRIPT_IMPORTED,
          BUILT_TRANSCRIPT_REPLACED,
          TRANSCRIPT_REPLACED,
          TRANSCRIPT_UNCHANGED -> {
        Transcript transcript = ((ConversationEvent.Import) event).transcript();
        yield List.of(
            new Pointer("messages", transcript.messages(), Function.identity()),
            new Pointer("instructions", transcript.instructions(), Function.identity()),
            new Pointer("metadata", transcript.metadata(), Function.identity()));
      }
      case TEST_MARKED ->
          List.of(
              new Pointer(
                  "testId", ((ConversationEvent.TestMarked) event).testId(), RawEvent::text));
      case TEST_MARK_LIFTED ->
          List.of(
              new Pointer(
                  "testId", ((ConversationEvent.TestMarkLifted) event).testId(), RawEvent::text));
      case SCORE_RECORDED, SCORE_WITHDRAWN ->
          List.of(
              new Pointer(
                  "score", ((ConversationEvent.ScoreEvent) event).score(), Function.identity()));
      case COMMENT_RECORDED, COMMENT_WITHDRAWN ->
          List.of(
              new Pointer(
                  "comment",
                  ((ConversationEvent.CommentEvent) event).comment(),
                  Function.identity()));
      case PAYLOADS_REDACTED -> {
        var redaction = (ConversationEvent.PayloadsRedacted) event;
        boolean isJson =
            redaction.traceId() == null
                || redaction.reason() == ConversationEvent.PayloadsRedacted.Reason.TRACE_EXPIRED;
        yield List.of(
            new Pointer(
                "replacement",
                redaction.replacement(),
                isJson ? Function.identity() : RawEvent::spans));
      }
      case CONVERSATION_REREAD,
          CONVERSATION_BUILT,
          CONVERSATION_WITHDRAWN,
          CONVERSATION_ERASED,
          ERASURE_LIFTED ->
          List.of();
    };
  }

  private static byte[] text(byte[] stored) {
    return Json.OWN.writeValueAsBytes(new String(stored, UTF_8));
  }

  private static byte[] spans(byte[] stored) {
    return OtlpEncoding.JSON.write(Spans.toRequest(Spans.ofStored(stored)));
  }
}
