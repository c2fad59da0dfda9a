package dev.turnbook.command.ingest.inbox;

import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.work.Heap;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The items that this node has acknowledged and its merger has not yet taken. */
final class UntakenItems {
  private static final long CAPACITY = Heap.fraction(64, 8);

  /** Far shorter than the 10 s after which OpenTelemetry's exporters give up on a request. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(1);

  private final Deque<InboxItem> items = new ArrayDeque<>();
  private long heapBytes;

  /** Slows a sender down to the pace of merging, which is cheaper than a long inbox. */
  synchronized void awaitRoom() {
    long deadline = System.nanoTime() + MAX_WAIT.toNanos();
    try {
      while (heapBytes >= CAPACITY && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** False when there is no room, and the item must be read from its row. */
  synchronized boolean offer(InboxItem item) {
    if (heapBytes >= 2 * CAPACITY) {
      return false;
    }
    heapBytes += Spans.heapBytes(item.spans());
    return items.add(item);
  }

  synchronized @Nullable InboxItem poll(long throughId) {
    InboxItem item = items.peek();
    if (item == null || item.id() > throughId) {
      return null;
    }
    heapBytes -= Spans.heapBytes(item.spans());
    notifyAll();
    return items.remove();
  }
}
