package dev.turnbook.reader.turn;

import com.google.common.collect.Iterables;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.work.Heap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * Caches {@link TraceContents} by the ids of the payloads that were read. Payloads never change, so
 * no entry goes stale. Merging leaves its results here for the projection, and a request leaves its
 * own for the next page.
 */
public final class TraceContentsCache {
  private record Key(String traceId, List<Long> payloads) {}

  private final Map<Key, TraceContents> recent =
      Heap.recentlyUsed(Heap.fraction(16, 256), TraceContents::heapBytes);
  private final TraceReader reader;

  public TraceContentsCache(TraceReader reader) {
    this.reader = reader;
  }

  /** Reads one chat's distinct spans of one trace, without using the cache. */
  public TraceContents read(List<ReceivedSpan> spans) {
    return TraceContents.of(spans, reader);
  }

  /** Caches a result. Call {@link #forget} after a rollback, since that frees the payloads' ids. */
  public void keep(String traceId, List<Long> payloads, TraceContents contents) {
    recent.put(new Key(traceId, List.copyOf(payloads)), contents);
  }

  public void forget(String traceId, List<Long> payloads) {
    recent.remove(new Key(traceId, payloads));
  }

  /** Removes the cached result for these payloads and returns it, or else reads them. */
  public TraceContents take(String traceId, List<Long> payloads, LongFunction<byte[]> content) {
    TraceContents kept = recent.remove(new Key(traceId, payloads));
    return kept != null ? kept : read(spansOf(payloads, content));
  }

  /** The result for these payloads, which stays cached. */
  public TraceContents get(String traceId, List<Long> payloads, LongFunction<byte[]> content) {
    TraceContents contents = recent.get(new Key(traceId, payloads));
    if (contents == null) {
      contents = read(spansOf(payloads, content));
      keep(traceId, payloads, contents);
    }
    return contents;
  }

  private static List<ReceivedSpan> spansOf(List<Long> payloads, LongFunction<byte[]> content) {
    return Spans.distinctOfStored(Iterables.transform(payloads, content::apply));
  }
}
