package dev.turnbook.command.merge;

import dev.turnbook.command.body.RequestBodies;
import dev.turnbook.reader.otlp.Footprint;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Traces that take no more spans, since a trace is read whole in memory. Spans that were
 * acknowledged before their trace was found full are merged all the same, as far as the heap
 * allows.
 */
@Component
public class FullTraces {
  private static final int MAX_SPANS = 50_000;
  private static final long HEAP_BYTES = Footprint.MAX / 8;
  private static final long MAX_MIB = Math.min(256, HEAP_BYTES >> 20);
  private static final long MAX_FOOTPRINT = Footprint.MAX * 3 / 4;

  /** Fewer bytes than this fit whatever they hold. */
  private static final long SURELY_FITS_BYTES = Footprint.MAX / 128;

  /** The limit, in words. */
  public static final String LIMIT =
      MAX_SPANS + " spans or " + MAX_MIB + " MiB, or with too many values for the server's memory";

  private final JdbcClient sql;

  FullTraces(JdbcClient sql) {
    this.sql = sql;
  }

  /**
   * Ids that include those of the traces that are full, or that these spans alone would overfill.
   */
  public Set<String> among(String workspace, List<ReceivedSpan> spans) {
    Set<String> full =
        new HashSet<>(
            sql.sql("SELECT trace_id FROM full_trace WHERE workspace = ?")
                .param(workspace)
                .query(String.class)
                .list());
    if (spans.size() > MAX_SPANS) {
      Spans.byTrace(spans)
          .forEach(
              (traceId, members) -> {
                if (members.size() > MAX_SPANS) {
                  full.add(traceId);
                }
              });
    }
    return full;
  }

  /** Call it before the spans are read. It throws if the heap could not take that. */
  void noteSize(TraceKey trace, List<ReceivedSpan> spans) {
    long bytes = bytes(spans);
    long footprint =
        bytes < SURELY_FITS_BYTES ? 0 : Footprint.ofTraces(Spans.toRequest(spans).toByteArray());
    // There is room for the one request that fills a trace, whatever it holds.
    if (bytes > HEAP_BYTES + RequestBodies.MAX_BYTES || footprint > MAX_FOOTPRINT + Footprint.MAX) {
      throw new TraceTooLargeForHeap();
    }
    if (isFull(spans.size(), bytes) || footprint >= MAX_FOOTPRINT) {
      sql.sql("INSERT INTO full_trace (workspace, trace_id) VALUES (?, ?) ON CONFLICT DO NOTHING")
          .params(trace.workspace(), trace.traceId())
          .update();
    }
  }

  static boolean isFull(int spans, long bytes) {
    return spans >= MAX_SPANS || bytes >= MAX_MIB << 20;
  }

  static long bytes(List<ReceivedSpan> spans) {
    return spans.stream().mapToLong(span -> span.otlp().getSerializedSize()).sum();
  }
}
