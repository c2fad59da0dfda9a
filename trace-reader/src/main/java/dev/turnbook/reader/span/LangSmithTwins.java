package dev.turnbook.reader.span;

import com.google.protobuf.ByteString;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Drops a run that was pulled from LangSmith if its twin, the same run, was sent by OTLP. A run's
 * id is too long for a span id, so twins are matched by trace, name and start.
 */
final class LangSmithTwins {
  /** LangSmith keeps microseconds, and some of its clients only milliseconds. */
  private static final long TOLERANCE_NANOS = 1_000_000;

  private LangSmithTwins() {}

  /**
   * A pulled run without a twin stays. If its parent was dropped, it moves under the parent's twin.
   */
  static List<ReceivedSpan> withoutPulledCopies(List<ReceivedSpan> trace) {
    Map<String, NavigableMap<Long, Deque<ReceivedSpan>>> pulled = new HashMap<>();
    trace.stream()
        .filter(LangSmithTwins::isPulled)
        .forEach(
            run ->
                pulled
                    .computeIfAbsent(run.name(), name -> new TreeMap<>())
                    .computeIfAbsent(start(run), start -> new ArrayDeque<>())
                    .add(run));
    Map<String, ByteString> twinIds = new HashMap<>();
    for (ReceivedSpan span : trace) {
      NavigableMap<Long, Deque<ReceivedSpan>> namesakes = pulled.get(span.name());
      if (namesakes != null && !Editions.inOne(span)) {
        takeNearest(namesakes, start(span))
            .ifPresent(run -> twinIds.put(run.id(), span.otlp().getSpanId()));
      }
    }
    return trace.stream()
        .filter(span -> !twinIds.containsKey(span.id()))
        .map(span -> underTwin(span, twinIds))
        .toList();
  }

  private static Optional<ReceivedSpan> takeNearest(
      NavigableMap<Long, Deque<ReceivedSpan>> runs, long start) {
    return Stream.of(runs.floorEntry(start), runs.ceilingEntry(start))
        .filter(Objects::nonNull)
        .filter(entry -> Math.abs(entry.getKey() - start) < TOLERANCE_NANOS)
        .min(Comparator.comparingLong(entry -> Math.abs(entry.getKey() - start)))
        .map(
            entry -> {
              if (entry.getValue().size() == 1) {
                runs.remove(entry.getKey());
              }
              return entry.getValue().remove();
            });
  }

  private static ReceivedSpan underTwin(ReceivedSpan span, Map<String, ByteString> twinIds) {
    ByteString parent = twinIds.get(span.parentId());
    return parent == null
        ? span
        : new ReceivedSpan(span.origin(), span.otlp().toBuilder().setParentSpanId(parent).build());
  }

  private static boolean isPulled(ReceivedSpan span) {
    return Editions.inOne(span)
        && "langsmith"
            .equals(SpanMetadata.nameOrId(span.origin().resourceAttributes().get(Editions.SOURCE)));
  }

  private static long start(ReceivedSpan span) {
    return span.otlp().getStartTimeUnixNano();
  }
}
