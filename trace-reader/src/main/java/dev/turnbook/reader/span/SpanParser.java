package dev.turnbook.reader.span;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Message;
import dev.turnbook.reader.otlp.WireFields;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Parses protobuf export requests into spans that reuse repeated attributes and events, so that a
 * trace takes memory only for what is new in it. Reuse works across all requests of one parser.
 */
public final class SpanParser {
  private static final int SPAN_BYTES = 600;
  private static final int EVENT_BYTES = 300;
  private static final int REPEATED_EVENT_BYTES = 56;

  /** What a span's lists take for each attribute, also for a shared one. */
  private static final int REFERENCE_BYTES = 12;

  /** How deep in a request a span lies. */
  private static final int SPAN_DEPTH = 3;

  private final AttributePool attributes = new AttributePool();
  private final Map<Integer, Span.Event> firstEventsByHash = new HashMap<>();
  private long eventBytes;

  public List<ReceivedSpan> parse(byte[] request) throws IOException {
    List<ReceivedSpan> spans = new ArrayList<>();
    for (WireFields fields = new WireFields(request, 0, request.length); fields.next(); ) {
      if (fields.is(ExportTraceServiceRequest.RESOURCE_SPANS_FIELD_NUMBER)) {
        addResource(request, fields, spans);
      }
    }
    return spans;
  }

  private void addResource(byte[] bytes, WireFields whole, List<ReceivedSpan> spans)
      throws IOException {
    int scopes = ResourceSpans.SCOPE_SPANS_FIELD_NUMBER;
    ResourceSpans resource = allBut(scopes, bytes, whole, ResourceSpans.newBuilder()).build();
    for (WireFields fields = inside(bytes, whole); fields.next(); ) {
      if (fields.is(scopes)) {
        addScope(bytes, fields, resource, spans);
      }
    }
  }

  private void addScope(
      byte[] bytes, WireFields whole, ResourceSpans resource, List<ReceivedSpan> spans)
      throws IOException {
    int members = ScopeSpans.SPANS_FIELD_NUMBER;
    SpanOrigin origin =
        new SpanOrigin(resource, allBut(members, bytes, whole, ScopeSpans.newBuilder()).build());
    int originBytes = origin.size();
    for (WireFields fields = inside(bytes, whole); fields.next(); ) {
      if (fields.is(members)) {
        long before = attributes.heapBytes() + eventBytes;
        Span span = span(bytes, fields);
        long own =
            attributes.heapBytes() + eventBytes - before + bytesBesideValues(span) + originBytes;
        spans.add(new ReceivedSpan(origin, span, own));
        originBytes = 0;
      }
    }
  }

  private Span span(byte[] bytes, WireFields whole) throws IOException {
    Span.Builder span = Span.newBuilder();
    int unread = whole.contentStart();
    for (WireFields fields = inside(bytes, whole); fields.next(); ) {
      boolean isAttribute = fields.is(Span.ATTRIBUTES_FIELD_NUMBER);
      if (isAttribute || fields.is(Span.EVENTS_FIELD_NUMBER)) {
        merge(bytes, unread, fields.start(), span);
        unread = fields.end();
        if (isAttribute) {
          span.addAttributes(attributes.read(bytes, fields, span.getTraceId()));
        } else {
          span.addEvents(event(bytes, fields, span.getTraceId()));
        }
      }
    }
    merge(bytes, unread, whole.end(), span);
    return span.build();
  }

  private Span.Event event(byte[] bytes, WireFields whole, ByteString traceId) throws IOException {
    int pairs = Span.Event.ATTRIBUTES_FIELD_NUMBER;
    Span.Event.Builder event = allBut(pairs, bytes, whole, Span.Event.newBuilder());
    for (WireFields fields = inside(bytes, whole); fields.next(); ) {
      if (fields.is(pairs)) {
        event.addAttributes(attributes.read(bytes, fields, traceId));
      }
    }
    return reusingEarlier(event.build());
  }

  /**
   * Reuses the first event that differs only in its time, as the events of a repeated history do.
   */
  private Span.Event reusingEarlier(Span.Event event) {
    int hash = event.getName().hashCode();
    for (KeyValue attribute : event.getAttributesList()) {
      hash = 31 * hash + System.identityHashCode(attribute);
    }
    Span.Event first = firstEventsByHash.putIfAbsent(hash, event);
    if (first != null) {
      Span.Event repeat = first.toBuilder().setTimeUnixNano(event.getTimeUnixNano()).build();
      if (repeat.equals(event)) {
        eventBytes += REPEATED_EVENT_BYTES;
        return repeat;
      }
    }
    eventBytes += EVENT_BYTES + event.getName().length();
    eventBytes += (long) REFERENCE_BYTES * event.getAttributesCount();
    return event;
  }

  private static long bytesBesideValues(Span span) {
    long bytes = (long) SPAN_BYTES + span.getName().length() + span.getStatus().getSerializedSize();

    for (Span.Link link : span.getLinksList()) {
      bytes += EVENT_BYTES + 4L * link.getSerializedSize();
    }
    return bytes + (long) REFERENCE_BYTES * span.getAttributesCount();
  }

  private static <B extends Message.Builder> B allBut(
      int number, byte[] bytes, WireFields whole, B builder) throws IOException {
    int unread = whole.contentStart();
    for (WireFields fields = inside(bytes, whole); fields.next(); ) {
      if (fields.is(number)) {
        merge(bytes, unread, fields.start(), builder);
        unread = fields.end();
      }
    }
    merge(bytes, unread, whole.end(), builder);
    return builder;
  }

  /**
   * Parses a range into the builder. The nesting limit is lowered, so that a whole request around
   * the span can still be parsed.
   */
  static void merge(byte[] bytes, int from, int to, Message.Builder builder) throws IOException {
    if (from < to) {
      CodedInputStream in = CodedInputStream.newInstance(bytes, from, to - from);
      in.setRecursionLimit(Json.MAX_DEPTH - SPAN_DEPTH - 2);
      builder.mergeFrom(in);
    }
  }

  static WireFields inside(byte[] bytes, WireFields field) {
    return new WireFields(bytes, field.contentStart(), field.end());
  }
}
