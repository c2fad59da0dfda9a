package dev.turnbook.command.ingest.merge;

import com.google.common.collect.Comparators;
import dev.turnbook.command.ingest.inbox.InboxItem;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The spans of inbox items, gathered by trace until each trace is due. An item stays in the inbox
 * until all its traces are merged, so a crash loses nothing. Times are {@link System#nanoTime}s.
 */
final class WaitingTraces {
  /** For a trace that has a chat and no root yet, such as a voice call that is under way. */
  static final Duration NAMED_WAIT = Duration.ofSeconds(1);

  /** For spans that would show in no conversation, and whose root may name one. */
  static final Duration NAMELESS_WAIT = Duration.ofSeconds(30);

  /** A trace rests this many times as long as its last merge took. */
  static final int REST_PER_WORK = 10;

  static final int MAX_ITEMS = 5000;
  private static final long MAX_INBOX_BYTES = 96L << 20;

  /** The spans that one sender has sent of one trace. */
  static final class Trace {
    private final TraceFromSender id;
    private final Map<Item, List<ReceivedSpan>> byItem = new LinkedHashMap<>();
    private final List<ReceivedSpan> unexamined = new ArrayList<>();
    private final long since;
    private long firstItem = Long.MAX_VALUE;
    private Instant receivedAt = Instant.MAX;
    private boolean hasRoot;
    private boolean hasChat;

    private long examinedAt;

    private Trace(TraceFromSender id, long since) {
      this.id = id;
      this.since = since;
      this.examinedAt = since;
    }

    TraceFromSender id() {
      return id;
    }

    /** When the first of the spans arrived, which is long ago for spans that were set aside. */
    Instant receivedAt() {
      return receivedAt;
    }

    List<ReceivedSpan> spans() {
      List<ReceivedSpan> spans = new ArrayList<>();
      byItem.values().forEach(spans::addAll);
      return spans;
    }
  }

  private static final class Item {
    final long id;
    final long size;
    int waitingTraces;

    Item(long id, long size) {
      this.id = id;
      this.size = size;
    }
  }

  private final Map<TraceFromSender, Trace> traces = new LinkedHashMap<>();
  private final Map<Long, Item> items = new HashMap<>();
  private final Map<TraceKey, Long> restingUntil = new HashMap<>();
  private final long maxHeapBytes;
  private long heapBytes;
  private long inboxBytes;
  private int withRoots;

  WaitingTraces(long maxHeapBytes) {
    this.maxHeapBytes = maxHeapBytes;
  }

  boolean isEmpty() {
    return traces.isEmpty();
  }

  boolean isFull() {
    return heapBytes >= maxHeapBytes || inboxBytes >= MAX_INBOX_BYTES || items.size() >= MAX_ITEMS;
  }

  /** How many traces have their roots, and so are due. */
  int withRoots() {
    return withRoots;
  }

  boolean has(long itemId) {
    return items.containsKey(itemId);
  }

  void add(InboxItem arrived, long now) {
    Item item = new Item(arrived.id(), arrived.size());
    if (items.putIfAbsent(item.id, item) != null) {
      return;
    }
    inboxBytes += item.size;
    for (ReceivedSpan span : arrived.spans()) {
      Trace trace =
          traces.computeIfAbsent(
              new TraceFromSender(arrived.caller(), span.traceId()), id -> new Trace(id, now));
      item.waitingTraces += trace.byItem.containsKey(item) ? 0 : 1;
      trace.byItem.computeIfAbsent(item, absent -> new ArrayList<>()).add(span);
      trace.unexamined.add(span);
      trace.firstItem = Math.min(trace.firstItem, item.id);
      trace.receivedAt = Comparators.min(trace.receivedAt, arrived.receivedAt());
      if (!trace.hasRoot && span.parentId() == null) {
        trace.hasRoot = true;
        withRoots++;
      }

      heapBytes += span.heapBytes();
    }
  }

  /**
   * The traces to merge now, those that came first at the front.
   *
   * @param hurriedThrough the last item that a reader waits for, or 0
   * @param stored tells which of some traces have spans stored already, and so need not wait long
   */
  List<Trace> due(
      long now, long hurriedThrough, int limit, Function<List<TraceKey>, Set<TraceKey>> stored) {
    restingUntil.values().removeIf(until -> until - now <= 0);
    lookForChats(now, stored);
    List<Trace> due = first(limit, trace -> trace.firstItem <= hurriedThrough || isDue(trace, now));
    return due.isEmpty() && isFull()
        ? first(Math.min(limit, traces.size() / 4 + 1), any -> true)
        : due;
  }

  /** The ids of the items that have no other traces waiting, in order. */
  List<Long> itemsFinishedBy(List<Trace> merged) {
    Map<Item, Integer> counts = new HashMap<>();
    merged.forEach(
        trace -> trace.byItem.keySet().forEach(item -> counts.merge(item, 1, Integer::sum)));
    return counts.entrySet().stream()
        .filter(count -> count.getValue() == count.getKey().waitingTraces)
        .map(count -> count.getKey().id)
        .sorted()
        .toList();
  }

  /** Drops these traces' spans that came in items which are no longer in the inbox. */
  void dropGoneItems(List<Trace> due, Function<SortedSet<Long>, Set<Long>> stillWaiting) {
    SortedSet<Long> ids = new TreeSet<>();
    due.forEach(trace -> trace.byItem.keySet().forEach(item -> ids.add(item.id)));
    Set<Long> present = stillWaiting.apply(ids);
    for (Trace trace : due) {
      trace.byItem.forEach(
          (item, spans) -> {
            if (!present.contains(item.id)) {
              heapBytes -= Spans.heapBytes(spans);
              spans.clear();
            }
          });
    }
  }

  void remove(Trace trace) {
    traces.remove(trace.id);
    withRoots -= trace.hasRoot ? 1 : 0;
    heapBytes -= Spans.heapBytes(trace.spans());
    for (Item item : trace.byItem.keySet()) {
      item.waitingTraces--;
      if (item.waitingTraces == 0) {
        items.remove(item.id);
        inboxBytes -= item.size;
      }
    }
  }

  /** Makes a costly trace rest, so that it takes a bounded fraction of the merger's time. */
  void noteMerge(Trace trace, long began, long ended) {
    long rest = Math.min(REST_PER_WORK * (ended - began), NAMELESS_WAIT.toNanos());
    if (rest > NAMED_WAIT.toNanos()) {
      restingUntil.put(trace.id.key(), ended + rest);
    }
  }

  private boolean isDue(Trace trace, long now) {
    return trace.hasRoot
        || now - trace.since >= NAMELESS_WAIT.toNanos()
        || (trace.hasChat && !restingUntil.containsKey(trace.id.key()));
  }

  /**
   * Finds the rootless traces that have a chat. It looks each second, since another sender or node
   * may have stored the root.
   */
  private void lookForChats(long now, Function<List<TraceKey>, Set<TraceKey>> stored) {
    List<Trace> unasked = new ArrayList<>();
    for (Trace trace : traces.values()) {
      if (!trace.hasRoot && !trace.hasChat && now - trace.examinedAt >= NAMED_WAIT.toNanos()) {
        trace.hasChat = trace.unexamined.stream().anyMatch(ChatNames::namesAChat);
        if (!trace.hasChat) {
          unasked.add(trace);
        }
        trace.unexamined.clear();
        trace.examinedAt = now;
      }
    }
    Set<TraceKey> known = stored.apply(unasked.stream().map(trace -> trace.id.key()).toList());
    unasked.forEach(trace -> trace.hasChat = known.contains(trace.id.key()));
  }

  private List<Trace> first(int limit, Predicate<Trace> wanted) {
    return traces.values().stream().filter(wanted).limit(limit).toList();
  }
}
