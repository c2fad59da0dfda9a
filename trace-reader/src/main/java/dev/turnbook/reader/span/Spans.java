package dev.turnbook.reader.span;

import dev.turnbook.reader.otlp.OtlpProtobuf;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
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
        Origin origin = new Origin(bareResource, scope.toBuilder().clearSpans().build());
        for (Span span : scope.getSpansList()) {
          spans.add(new ReceivedSpan(origin, span));
        }
      }
    }
    return spans;
  }

  /** Reads a request that Turnbook stored. */
  public static List<ReceivedSpan> ofStored(byte[] request) {
    return of(OtlpProtobuf.readStored(request, ExportTraceServiceRequest.parser()));
  }

  public static ExportTraceServiceRequest toRequest(Collection<ReceivedSpan> spans) {
    Map<Origin, List<Span>> byOrigin = new LinkedHashMap<>();
    spans.forEach(
        span -> byOrigin.computeIfAbsent(span.origin(), key -> new ArrayList<>()).add(span.otlp()));

    // Origins of different requests can be equal. Comparing them is slow, so it is done per origin.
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

  /** The winning copy of each span in one trace's stored requests, earliest first. */
  public static List<ReceivedSpan> distinctOfStored(List<byte[]> requests) {
    return distinct(requests.stream().flatMap(request -> ofStored(request).stream()).toList());
  }

  /** Roughly what spans take in memory, with the resources that they keep there. */
  public static long bytesInMemory(List<ReceivedSpan> spans) {
    long own = spans.stream().mapToLong(span -> span.otlp().getSerializedSize()).sum();
    long shared = spans.stream().map(ReceivedSpan::origin).distinct().mapToLong(Origin::size).sum();
    return 4 * (own + shared);
  }

  /** Groups spans by trace id, in order of first appearance. */
  public static Map<String, List<ReceivedSpan>> byTrace(Collection<ReceivedSpan> spans) {
    return spans.stream()
        .collect(
            Collectors.groupingBy(ReceivedSpan::traceId, LinkedHashMap::new, Collectors.toList()));
  }
}
