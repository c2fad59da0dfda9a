package dev.turnbook.reader.span;

import com.google.protobuf.ByteString;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One OTLP span with its resource and scope. Ids are lower-case hex. */
public final class ReceivedSpan {
  /** Earliest first, with ties broken by id so that arrival order plays no part. */
  public static final Comparator<ReceivedSpan> BY_START = ReceivedSpan::compareByStart;

  private static final long UNKNOWN = -1;

  private final SpanOrigin origin;
  private final Span otlp;
  private final String id;
  private final @Nullable String parentId;
  private final Attributes attributes;

  private final long heapBytes;

  public ReceivedSpan(SpanOrigin origin, Span otlp) {
    this(origin, otlp, UNKNOWN);
  }

  ReceivedSpan(SpanOrigin origin, Span otlp, long heapBytes) {
    this.heapBytes = heapBytes;
    this.origin = origin;
    this.otlp = otlp;
    this.id = hex(otlp.getSpanId());
    this.parentId = isSpanId(otlp.getParentSpanId()) ? hex(otlp.getParentSpanId()) : null;
    this.attributes = MlflowAttributes.unquoted(new Attributes(otlp.getAttributesList()));
  }

  public SpanOrigin origin() {
    return origin;
  }

  public Span otlp() {
    return otlp;
  }

  /** Roughly what the span takes in memory, without what it shares with earlier spans. */
  public long heapBytes() {
    return heapBytes == UNKNOWN ? 1000 + 2L * otlp.getSerializedSize() : heapBytes;
  }

  public String id() {
    return id;
  }

  public String traceId() {
    return hex(otlp.getTraceId());
  }

  /** Null on a root. Some senders write a root's parent as zeros. */
  public @Nullable String parentId() {
    return parentId;
  }

  public String name() {
    return otlp.getName();
  }

  public Attributes attributes() {
    return attributes;
  }

  public static boolean isSpanId(ByteString id) {
    return isId(id, 8);
  }

  public boolean hasValidIds() {
    return isId(otlp.getTraceId(), 16) && isId(otlp.getSpanId(), 8);
  }

  /**
   * Whether this copy of a span replaces another copy. The later end wins, then the larger size,
   * and then the bytes decide, so that arrival order never does.
   */
  public boolean supersedes(ReceivedSpan other) {
    int byEnd = Long.compareUnsigned(otlp.getEndTimeUnixNano(), other.otlp.getEndTimeUnixNano());
    if (byEnd != 0) {
      return byEnd > 0;
    }
    byte[] mine = Spans.toRequest(List.of(this)).toByteArray();
    byte[] theirs = Spans.toRequest(List.of(other)).toByteArray();
    return mine.length == theirs.length
        ? Arrays.compare(mine, theirs) > 0
        : mine.length > theirs.length;
  }

  private int compareByStart(ReceivedSpan other) {
    int order =
        Long.compareUnsigned(otlp.getStartTimeUnixNano(), other.otlp.getStartTimeUnixNano());
    if (order == 0) {
      order = Long.compareUnsigned(otlp.getEndTimeUnixNano(), other.otlp.getEndTimeUnixNano());
    }
    return order != 0 ? order : id.compareTo(other.id);
  }

  private static boolean isId(ByteString id, int size) {
    if (id.size() != size) {
      return false;
    }
    for (int i = 0; i < size; i++) {
      if (id.byteAt(i) != 0) {
        return true;
      }
    }
    return false;
  }

  private static String hex(ByteString id) {
    return HexFormat.of().formatHex(id.toByteArray());
  }
}
