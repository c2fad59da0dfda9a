package dev.turnbook.command.ingest.merge;

import dev.turnbook.reader.dialect.Activity;
import dev.turnbook.reader.dialect.Observation;
import dev.turnbook.reader.shape.ParsedValues;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.work.Heap;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.ArrayList;
import java.util.List;

/**
 * How much one trace may hold, since it is read whole in memory. Content that its spans repeat
 * counts once. Roots have room beyond the limit, so that a turn keeps its question and its reply.
 */
public record TraceLimit(int spans, long heapBytes) {
  public static final TraceLimit DEFAULT = new TraceLimit(50_000, Heap.fraction(6, 256));

  /** Why spans past the limit are not merged. */
  public static final String CAUSE =
      "a trace past the limit of %d spans or %d MiB of distinct content"
          .formatted(DEFAULT.spans, DEFAULT.heapBytes >> 20);

  /** An agent's outermost span often has a parent, such as the span of an HTTP request. */
  public static boolean mayBeRoot(ReceivedSpan span) {
    return span.parentId() == null
        || span.otlp().getKind() == Span.SpanKind.SPAN_KIND_SERVER
        || new Observation(span, new ParsedValues()).activity() == Activity.AGENT;
  }

  boolean isReachedBy(List<ReceivedSpan> trace) {
    return trace.size() >= spans || Spans.heapBytes(trace) >= heapBytes;
  }

  /**
   * The new spans that do not fit beside the others.
   *
   * @param flagged whether an event has recorded already that the trace is at its limit. If not,
   *     one span is taken regardless, so that its event records it.
   */
  List<ReceivedSpan> excess(List<ReceivedSpan> others, List<ReceivedSpan> fresh, boolean flagged) {
    boolean hasRoot = others.stream().anyMatch(span -> span.parentId() == null);
    int count = others.size();
    long bytes = Spans.heapBytes(others);
    List<ReceivedSpan> excess = new ArrayList<>();
    for (ReceivedSpan span : fresh) {
      boolean isFirstRoot = !hasRoot && span.parentId() == null;
      if ((count < spans && bytes < heapBytes)
          || isFirstRoot
          || (!flagged && count == others.size())
          || (count < spans * 1.25 && bytes < heapBytes * 1.25 && mayBeRoot(span))) {
        hasRoot |= isFirstRoot;
        count++;
        bytes += span.heapBytes();
      } else {
        excess.add(span);
      }
    }
    return excess;
  }
}
