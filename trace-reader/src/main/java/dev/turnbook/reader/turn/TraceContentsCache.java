package dev.turnbook.reader.turn;

import com.google.common.collect.Iterables;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.work.Heap;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;

/**
 * The one cache of the reader's results, by the payloads that were read. Payloads never change, so
 * no entry goes stale. Merging leaves its readings here for the projection, and requests leave
 * theirs for the next page.
 */
public final class TraceContentsCache {
  private record Key(String traceId, List<Long> payloads) {}

  private final Map<Key, TraceContents> recent =
      Heap.recentlyUsed(Heap.share(16, 256), TraceContents::heapBytes);
  private final TraceReader reader;

  public TraceContentsCache(TraceReader reader) {
    this.reader = reader;
  }

  /** Takes one chat's distinct spans of one trace. */
  public TraceContents read(List<ReceivedSpan> spans) {
    return TraceContents.of(spans, reader);
  }

  /** A rollback frees the payloads' ids, and must be followed by {@link #forget}. */
  public void keep(String traceId, List<Long> payloads, TraceContents reading) {
    recent.put(new Key(traceId, List.copyOf(payloads)), reading);
  }

  public void forget(String traceId, List<Long> payloads) {
    recent.remove(new Key(traceId, payloads));
  }

  /** The reading of these payloads, which then leaves the cache. */
  public TraceContents take(String traceId, List<Long> payloads, LongFunction<byte[]> content) {
    TraceContents kept = recent.remove(new Key(traceId, payloads));
    return kept != null
        ? kept
        : read(Spans.distinctOfStored(Iterables.transform(payloads, content::apply)));
  }
}
