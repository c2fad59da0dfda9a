package dev.turnbook.command.merge;

import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.OpenCall;
import dev.turnbook.shared.event.TraceShare;
import dev.turnbook.shared.work.Handoff;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Adds spans to long calls and long held traces without reading them. What it remembers of a trace
 * counts only while the trace's latest stored part is the one it saw, so other nodes, expiry and
 * erasure need not tell it. Call it with the trace locked.
 */
@Component
class GrowingTraces {
  private static final long MAX_BYTES = 24L << 20;

  private final Handoff<Known> known = new Handoff<>(MAX_BYTES);
  private final TraceIndex index;
  private final HeldSpans held;

  private record Known(GrowingTrace trace, TraceIndex.Latest latest) {}

  /** Stores spans as a further part of a chat's share, and returns the payload's id. */
  interface Appender {
    long append(String conversation, TraceShare share, List<ReceivedSpan> spans);
  }

  GrowingTraces(TraceIndex index, HeldSpans held) {
    this.index = index;
    this.held = held;
  }

  /** Takes all the spans of a trace that was just merged. */
  void follow(TraceKey key, List<ReceivedSpan> all) {
    if (all.size() >= OpenCall.MIN_SPANS) {
      GrowingTrace trace = new GrowingTrace();
      if (trace.add(all)) {
        latest(key, trace).ifPresent(latest -> remember(key, trace, latest));
      }
    }
  }

  /** False when nothing was done, and the whole trace must be merged. */
  boolean append(TraceKey key, List<ReceivedSpan> arrived, Appender appender) {
    Known before = known.take(name(key));
    if (before == null || !latest(key, before.trace).equals(Optional.of(before.latest))) {
      return false;
    }
    GrowingTrace trace = before.trace;
    boolean hadWords = trace.hasWords();
    List<ReceivedSpan> spans = Spans.distinct(arrived);
    if (!trace.add(spans) || trace.isFull()) {
      return false;
    }
    String conversation = before.latest.conversation();
    if (conversation == null) {
      held.add(key, spans, LogEvents.countSpans(spans));
      remember(key, trace, held.latest(key).orElseThrow());
    } else {
      var share = new TraceShare(key.traceId(), trace.ownSpans(), trace.hasWords(), hadWords);
      remember(
          key,
          trace,
          new TraceIndex.Latest(appender.append(conversation, share, spans), conversation));
    }
    return true;
  }

  private Optional<TraceIndex.Latest> latest(TraceKey key, GrowingTrace trace) {
    return trace.isHeld() ? held.latest(key) : index.latest(key);
  }

  /** Only after the commit, since the id of a row that was rolled back can be used again. */
  private void remember(TraceKey key, GrowingTrace trace, TraceIndex.Latest latest) {
    long bytes = trace.bytesInMemory();
    if (bytes < MAX_BYTES / 2) {
      TransactionSynchronizationManager.registerSynchronization(
          new TransactionSynchronization() {
            @Override
            public void afterCommit() {
              known.leave(name(key), new Known(trace, latest), bytes);
            }
          });
    }
  }

  private static String name(TraceKey key) {
    return key.workspace() + '/' + key.traceId();
  }
}
