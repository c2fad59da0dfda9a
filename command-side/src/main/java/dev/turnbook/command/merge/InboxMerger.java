package dev.turnbook.command.merge;

import dev.turnbook.command.inbox.Inbox;
import dev.turnbook.command.inbox.InboxItem;
import dev.turnbook.command.locks.WriteLocks;
import dev.turnbook.reader.otlp.Footprint;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.work.Signal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** Empties the inbox, many requests to a transaction. One thread of each node calls it. */
@Component
public class InboxMerger {
  private static final Logger log = LoggerFactory.getLogger(InboxMerger.class);

  private static final int BATCH_ITEMS = 500;

  private final Signal progress = new Signal();
  private final Inbox inbox;
  private final TraceMerger traces;
  private final NewTraces newTraces;
  private final WriteLocks locks;
  private final TransactionOperations transactions;

  InboxMerger(
      Inbox inbox,
      TraceMerger traces,
      NewTraces newTraces,
      TransactionOperations transactions,
      WriteLocks locks) {
    this.locks = locks;
    this.inbox = inbox;
    this.traces = traces;
    this.newTraces = newTraces;
    this.transactions = transactions;
  }

  /** Raised after each batch. */
  public Signal progress() {
    return progress;
  }

  /** Merges one batch, and says whether there was one. Throws only while the database is out. */
  public boolean mergeNext() {
    List<InboxItem> batch = new ArrayList<>();
    Optional<String> failure =
        attempt(
            () -> {
              batch.addAll(inbox.claimOldest(BATCH_ITEMS, locks.mergeBatchBytes()));
              mergeTogether(batch);
            });
    if (failure.isPresent() && batch.isEmpty()) {
      throw new Outage("The inbox cannot be read: " + failure.get());
    }
    if (failure.isPresent()) {
      for (InboxItem item : batch) {
        if (batch.size() == 1 || attemptOn(item, () -> mergeTogether(List.of(item))).isPresent()) {
          Failures.attempt(() -> mergeTraceByTrace(item))
              .ifPresent(cause -> setAside(item, cause, () -> inbox.setAside(item, cause)));
        }
      }
    }
    progress.raise();
    return !batch.isEmpty();
  }

  private void mergeTogether(List<InboxItem> items) {
    Map<SendersTrace, List<ReceivedSpan>> arrived = new LinkedHashMap<>();
    long held = 0;
    for (InboxItem item : items) {
      byte[] request = item.request();
      long footprint = Footprint.ofTraces(request);
      if (held + footprint > Footprint.MAX / 2) {
        merge(arrived);
        arrived.clear();
        held = 0;
      }
      held += footprint;
      for (ReceivedSpan span : InboxItem.spansOf(request)) {
        arrived
            .computeIfAbsent(
                new SendersTrace(item.caller(), span.traceId()), key -> new ArrayList<>())
            .add(span);
      }
    }
    // First, so that the spans take over the pages that their requests free.
    items.forEach(inbox::remove);
    merge(arrived);
  }

  /** A crash in between repeats some traces, which merging ignores. */
  private void mergeTraceByTrace(InboxItem item) {
    Spans.byTrace(item.spans())
        .forEach(
            (traceId, spans) ->
                attemptOn(
                        item, () -> merge(Map.of(new SendersTrace(item.caller(), traceId), spans)))
                    .ifPresent(
                        cause -> setAside(item, cause, () -> inbox.setAside(item, spans, cause))));
    attemptOn(item, () -> inbox.remove(item));
  }

  private void merge(Map<SendersTrace, List<ReceivedSpan>> arrived) {
    if (!arrived.isEmpty()) {
      locks.lockTraces(arrived.keySet().stream().map(SendersTrace::traceId).toList());
      newTraces.place(
          arrived, (trace, spans) -> traces.merge(trace.caller(), trace.traceId(), spans));
    }
  }

  /** Gives up where another node has taken the item since it failed here. */
  private Optional<String> attemptOn(InboxItem item, Runnable work) {
    return attempt(
        () -> {
          if (!inbox.claim(item)) {
            throw new Outage("Another node took over spans that failed to merge");
          }
          work.run();
        });
  }

  private Optional<String> attempt(Runnable work) {
    return Failures.attempt(
        () ->
            transactions.executeWithoutResult(
                status -> {
                  locks.beginMerging();
                  work.run();
                }));
  }

  private void setAside(InboxItem item, String cause, Runnable write) {
    attemptOn(item, write)
        .ifPresent(
            failure -> {
              throw new Outage("Spans could not be set aside: " + failure);
            });
    log.error("Spans could not be merged and were set aside; see GET /set-aside. Cause: {}", cause);
  }
}
