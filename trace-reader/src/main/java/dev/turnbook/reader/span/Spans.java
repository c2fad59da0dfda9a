package dev.turnbook.reader.span;

import dev.turnbook.reader.otlp.ExportSlices;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Converts between OTLP export requests and flat lists of spans. */
public final class Spans {
  private Spans() {}

  public static List<ReceivedSpan> of(ExportTraceServiceRequest request) {
    List<ReceivedSpan> spans = new ArrayList<>();
    for (ResourceSpans resource : request.getResourceSpansList()) {
      ResourceSpans bareResource = resource.toBuilder().clearScopeSpans().build();
      for (ScopeSpans scope : resource.getScopeSpansList()) {
        SpanOrigin origin = new SpanOrigin(bareResource, scope.toBuilder().clearSpans().build());
        for (Span span : scope.getSpansList()) {
          spans.add(new ReceivedSpan(origin, span));
        }
      }
    }
    return spans;
  }

  public static ExportTraceServiceRequest toRequest(Collection<ReceivedSpan> spans) {
    Map<SpanOrigin, List<Span>> byOrigin = new LinkedHashMap<>();
    spans.forEach(
        span -> byOrigin.computeIfAbsent(span.origin(), key -> new ArrayList<>()).add(span.otlp()));

    // Origins of different requests can be equal. Comparing them is slow, so it is done once for
    // each origin and not for each span.
    Map<ResourceSpans, Map<ScopeSpans, List<Span>>> grouped = new LinkedHashMap<>();
    byOrigin.forEach(
        (origin, members) ->
            grouped
                .computeIfAbsent(origin.resource(), key -> new LinkedHashMap<>())
                .computeIfAbsent(origin.scope(), key -> new ArrayList<>())
                .addAll(members));

    var request = ExportTraceServiceRequest.newBuilder();
    grouped.forEach(
        (resource, scopes) -> {
          ResourceSpans.Builder filled = resource.toBuilder();
          scopes.forEach(
              (scope, members) -> filled.addScopeSpans(scope.toBuilder().addAllSpans(members)));
          request.addResourceSpans(filled);
        });
    return request.build();
  }

  /** The winning copy of each span of one trace, earliest first. */
  public static List<ReceivedSpan> distinct(Collection<ReceivedSpan> copies) {
    Map<String, ReceivedSpan> winners = new HashMap<>();
    for (ReceivedSpan copy : copies) {
      winners.merge(copy.id(), copy, (known, next) -> next.supersedes(known) ? next : known);
    }
    return winners.values().stream().sorted(ReceivedSpan.BY_START).toList();
  }

  /**
   * The spans of requests that Turnbook stored. Only one request's bytes are in memory at a time.
   */
  public static List<ReceivedSpan> ofStored(Iterable<byte[]> requests) {
    SpanParser parser = new SpanParser();
    List<ReceivedSpan> spans = new ArrayList<>();
    try {
      for (byte[] request : requests) {
        spans.addAll(parser.parse(request));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return spans;
  }

  public static List<ReceivedSpan> ofStored(byte[] request) {
    return ofStored(List.of(request));
  }

  /** The winning copy of each span in one trace's stored requests, earliest first. */
  public static List<ReceivedSpan> distinctOfStored(Iterable<byte[]> requests) {
    return distinct(ofStored(requests));
  }

  /** Divides spans, in their order, among requests that are small enough to handle whole. */
  public static List<List<ReceivedSpan>> inSlices(List<ReceivedSpan> spans) {
    List<List<ReceivedSpan>> slices = new ArrayList<>();
    int from = 0;
    long bytes = 0;
    for (int i = 0; i < spans.size(); i++) {
      bytes += spans.get(i).otlp().getSerializedSize();
      if (bytes >= ExportSlices.SLICE_BYTES || i == spans.size() - 1) {
        slices.add(spans.subList(from, i + 1));
        from = i + 1;
        bytes = 0;
      }
    }
    return slices;
  }

  public static long heapBytes(List<ReceivedSpan> spans) {
    long bytes = 0;
    for (ReceivedSpan span : spans) {
      bytes += span.heapBytes();
    }
    return bytes;
  }

  /** Groups spans by trace id, in order of first appearance. */
  public static Map<String, List<ReceivedSpan>> byTrace(Collection<ReceivedSpan> spans) {
    return spans.stream()
        .collect(
            Collectors.groupingBy(ReceivedSpan::traceId, LinkedHashMap::new, Collectors.toList()));
  }
}
