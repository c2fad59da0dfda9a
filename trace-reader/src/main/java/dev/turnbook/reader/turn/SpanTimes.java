package dev.turnbook.reader.turn;

import static java.util.Objects.requireNonNull;

import io.opentelemetry.proto.trace.v1.Span;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * When each span of a trace ran. An impossible time is replaced by a plausible one from the trace.
 */
final class SpanTimes {
  private static final long NANOS = 1_000_000_000L;
  private static final long EARLIEST =
      Instant.parse("2000-01-01T00:00:00Z").getEpochSecond() * NANOS;
  private static final long LATEST = Instant.parse("2100-01-01T00:00:00Z").getEpochSecond() * NANOS;

  private record Period(long start, long end) {}

  private final Map<SpanNode, Period> periods = new HashMap<>();
  private final Period whole;

  SpanTimes(ObservedTrace trace, Set<String> flags) {
    whole = whole(trace);
    for (SpanNode node : trace.topDown()) {
      Span span = node.span().otlp();
      long start = span.getStartTimeUnixNano();
      long end = span.getEndTimeUnixNano();
      if (!isPlausible(start) || !isPlausible(end) || end < start) {
        flags.add("Impossible start or end time on a span");
      }
      Period parent = periods.get(node.parent());
      if (!isPlausible(start)) {
        start = parent == null ? whole.start() : isPlausible(end) ? end : parent.start();
      }
      if (!isPlausible(end) || end < start) {
        end = parent == null ? whole.end() : start;
      }
      periods.put(node, new Period(start, end));
    }
  }

  Instant start() {
    return instant(whole.start());
  }

  Instant end() {
    return instant(whole.end());
  }

  Instant start(SpanNode node) {
    return instant(requireNonNull(periods.get(node)).start());
  }

  Instant end(SpanNode node) {
    return instant(requireNonNull(periods.get(node)).end());
  }

  private static Period whole(ObservedTrace trace) {
    long first = Long.MAX_VALUE;
    long last = 0;
    for (SpanNode node : trace.topDown()) {
      long start = node.span().otlp().getStartTimeUnixNano();
      long end = node.span().otlp().getEndTimeUnixNano();
      if (isPlausible(start) || isPlausible(end)) {
        first = Math.min(first, isPlausible(start) ? start : end);
        last = Math.max(last, Math.max(isPlausible(start) ? start : 0, isPlausible(end) ? end : 0));
      }
    }
    if (last > 0) {
      return new Period(first, last);
    }
    // Times in the wrong unit land in 1970, where they still keep a chat's turns in order.
    long sent = trace.outermost().span().otlp().getStartTimeUnixNano();
    long start = sent > 0 && sent < EARLIEST ? sent : 0;
    return new Period(start, start);
  }

  private static boolean isPlausible(long nanos) {
    return nanos >= EARLIEST && nanos < LATEST;
  }

  private static Instant instant(long nanos) {
    return Instant.ofEpochSecond(0, nanos);
  }
}
