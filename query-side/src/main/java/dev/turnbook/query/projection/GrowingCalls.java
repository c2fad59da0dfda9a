package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.model.ChatEditor;
import dev.turnbook.query.model.TraceRow;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.OpenCall;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.work.Handoff;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The long calls that were projected lately. Forgetting one only costs a whole read. */
final class GrowingCalls {
  private static final long MAX_BYTES = 24L << 20;

  private final Handoff<GrowingCall> calls = new Handoff<>(MAX_BYTES);
  private final ContentReader content;

  GrowingCalls(ContentReader content) {
    this.content = content;
  }

  /** Takes a trace that was just saved whole. */
  void follow(
      String conversation, TraceRow row, List<ReceivedSpan> spans, List<ReadTrace.ReadTurn> turns) {
    GrowingCall call =
        spans.size() < OpenCall.MIN_SPANS || turns.size() < 2
            ? null
            : GrowingCall.of(conversation, row, spans, turns);
    if (call != null) {
      remember(conversation + row.traceId(), call);
    }
  }

  /** Null when no row was changed, and the trace must be read whole. */
  GrowingCall.@Nullable Change extend(
      String conversation,
      String traceId,
      List<ConversationEvent> events,
      ChatEditor rows,
      @Nullable SearchUpdates search) {
    GrowingCall call = calls.take(conversation + traceId);
    if (call == null) {
      return null;
    }
    List<Long> payloads = new ArrayList<>();
    for (ConversationEvent event : events) {
      if (!(event instanceof ConversationEvent.TraceChange change)
          || change instanceof ConversationEvent.TraceRestated) {
        return null;
      }
      payloads.add(requireNonNull(change.spans()).id());
    }
    List<ReceivedSpan> spans =
        Spans.distinctOfStored(payloads.stream().map(content::payload).toList());
    GrowingCall.Change change =
        call.add(payloads, spans, events.get(events.size() - 1).stamp().version(), rows, search);
    if (change != null) {
      remember(conversation + traceId, call);
    }
    return change;
  }

  private void remember(String key, GrowingCall call) {
    long bytes = call.bytes();
    if (bytes < MAX_BYTES / 2) {
      calls.leave(key, call, bytes);
    }
  }
}
