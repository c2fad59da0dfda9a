package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.inbox.InboxItem;
import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.work.Heap;
import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Merges the traces that are due, many to a transaction. One thread of each node calls it. */
@Component
public class InboxMerger {
  /** How long arrivals gather, unless a reader waits. Fewer transactions write fewer pages. */
  public static final Duration GATHERING = Duration.ofMillis(250);

  private static final Logger log = LoggerFactory.getLogger(InboxMerger.class);

  /** An item that waits for longer was received by a node that has gone. */
  private static final Duration ABANDONED_AFTER = WaitingTraces.NAMELESS_WAIT.multipliedBy(2);

  private final WaitingTraces waiting = new WaitingTraces(Heap.fraction(16, 64));
  private final WakeUp progress = new WakeUp();
  private final Inbox inbox;
  private final TraceIndex index;
  private final TraceMerger merger;
  private final WriteLocks locks;
  private final MergeMeters meters;
  private final TransactionOperations transactions;
  private long hurriedThrough;
  private long nextBatchAt = System.nanoTime();

  /** When to take over the items that were in the inbox at the last sweep and are still there. */
  private long nextSweepAt = System.nanoTime();

  private long newestAtSweep;

  InboxMerger(
      Inbox inbox,
      TraceIndex index,
      TraceMerger merger,
      TransactionOperations transactions,
      WriteLocks locks,
      MergeMeters meters) {
    this.inbox = inbox;
    this.index = index;
    this.merger = merger;
    this.transactions = transactions;
    this.locks = locks;
    this.meters = meters;
  }

  /** Raised after each batch. */
  public WakeUp progress() {
    return progress;
  }

  /** Merges one batch, and says whether there was one. Throws only while the database is out. */
  public boolean mergeNext() {
    long now = System.nanoTime();
    takeItems(now);
    if (hurriedThrough == 0 && now - nextBatchAt < 0 && hasRoomInBatch()) {
      return false;
    }
    int limit = locks.tracesPerMerge();
    List<WaitingTraces.Trace> due = waiting.due(now, hurriedThrough, limit, index::known);
    if (due.isEmpty()) {
      hurriedThrough = 0;
    } else {
      mergeBatch(due);
    }
    boolean pauses = due.size() < limit && !(due.isEmpty() && waiting.isEmpty());
    nextBatchAt = System.nanoTime() + (pauses ? GATHERING.toNanos() : 0);
    progress.raise();
    return !due.isEmpty();
  }

  /** Takes the hurried items first, from their rows where need be, and then this node's others. */
  private void takeItems(long now) {
    if (now - nextSweepAt >= 0) {
      inbox.hurry(newestAtSweep);
      newestAtSweep = inbox.newest();
      nextSweepAt = now + ABANDONED_AFTER.toNanos();
    }
    hurriedThrough = Math.max(hurriedThrough, inbox.takeHurried());
    for (InboxItem item; !waiting.isFull() && (item = inbox.poll(hurriedThrough)) != null; ) {
      waiting.add(item, now);
    }
    if (hurriedThrough > 0 && !waiting.isFull()) {
      for (long id : inbox.waitingThrough(hurriedThrough, WaitingTraces.MAX_ITEMS)) {
        if (!waiting.has(id) && !waiting.isFull()) {
          Failures.attempt(() -> takeFromRow(id, now))
              .ifPresent(cause -> setAside(List.of(), cause, () -> inbox.setAside(id, cause)));
        }
      }
    }
    // Take no more than a batch: untaken items slow their senders, which keeps the inbox short.
    for (InboxItem item; hasRoomInBatch() && (item = inbox.poll(Long.MAX_VALUE)) != null; ) {
      waiting.add(item, now);
    }
  }

  private boolean hasRoomInBatch() {
    return !waiting.isFull() && waiting.withRoots() < locks.tracesPerMerge();
  }

  private void takeFromRow(long id, long now) {
    inbox.read(id).ifPresent(item -> waiting.add(item, now));
  }

  /** When the batch fails, each trace is tried alone, so that only the bad one is set aside. */
  private void mergeBatch(List<WaitingTraces.Trace> due) {
    long began = System.nanoTime();
    if (attempt(due, this::merge).isPresent()) {
      due.forEach(this::mergeAlone);
    }
    meters.countBatch(due.size(), System.nanoTime() - began);
  }

  private void mergeAlone(WaitingTraces.Trace trace) {
    attempt(List.of(trace), this::merge)
        .ifPresent(
            cause -> {
              List<ReceivedSpan> spans = trace.spans();
              setAside(
                  List.of(trace),
                  cause,
                  () -> inbox.setAside(trace.id().caller(), spans, trace.receivedAt(), cause));
              meters.countFailed(spans.size());
            });
  }

  private void merge(List<WaitingTraces.Trace> traces) {
    locks.lockTraces(traces.stream().map(trace -> trace.id().traceId()).toList());
    Set<TraceKey> known = index.known(traces.stream().map(trace -> trace.id().key()).toList());
    for (WaitingTraces.Trace trace : traces) {
      long began = System.nanoTime();
      TraceKey key = trace.id().key();
      StoredTrace stored = known.add(key) ? StoredTrace.nothing(key) : index.load(key);
      List<ReceivedSpan> pastLimit =
          merger.merge(trace.id().caller(), stored, trace.spans(), trace.receivedAt());
      if (!pastLimit.isEmpty()) {
        inbox.setAside(trace.id().caller(), pastLimit, trace.receivedAt(), TraceLimit.CAUSE);
        logSetAside(TraceLimit.CAUSE);
        meters.countPastLimit(pastLimit.size());
      }
      waiting.noteMerge(trace, began, System.nanoTime());
    }
  }

  /**
   * Runs {@code work} in one transaction, which also deletes the inbox items that have no other
   * traces left. Returns the cause if it failed.
   */
  private Optional<String> attempt(
      List<WaitingTraces.Trace> traces, Consumer<List<WaitingTraces.Trace>> work) {
    Optional<String> failure =
        Failures.attempt(
            () ->
                transactions.executeWithoutResult(
                    status -> {
                      locks.beginMerging();
                      // An item that another node merged must not be merged again: it may be erased
                      // by now.
                      waiting.dropGoneItems(traces, inbox::waitingAmong);
                      // Delete the items first, so that the payloads reuse their database pages.
                      waiting.itemsFinishedBy(traces).forEach(inbox::remove);
                      work.accept(traces);
                    }));
    if (failure.isEmpty()) {
      traces.forEach(waiting::remove);
    }
    return failure;
  }

  private void setAside(List<WaitingTraces.Trace> traces, String cause, Runnable write) {
    attempt(traces, finished -> write.run())
        .ifPresent(
            failure -> {
              throw new Outage("Spans could not be set aside: " + failure);
            });
    logSetAside(cause);
  }

  private static void logSetAside(String cause) {
    log.error("Spans could not be merged and were set aside; see GET /set-aside. Cause: {}", cause);
  }
}
