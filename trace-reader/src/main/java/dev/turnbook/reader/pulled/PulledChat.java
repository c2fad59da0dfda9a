package dev.turnbook.reader.pulled;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.resource.v1.Resource;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.ScopeSpans;
import io.opentelemetry.proto.trace.v1.Span;
import io.opentelemetry.proto.trace.v1.Status;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The chat whose traces are being pulled.
 *
 * @param readAt when the pull began, which becomes the edition of its traces
 */
public record PulledChat(String externalId, Instant readAt) {

  /** The chat's share of one trace. It is empty if the trace is another chat's or has no times. */
  List<ReceivedSpan> spans(String source, ByteString traceId, List<PulledRow> trace) {
    List<PulledRow> rows = ChatRowFilter.of(externalId, trace);
    List<Instant> times =
        rows.stream()
            .flatMap(row -> Stream.of(row.start(), row.end()))
            .filter(Objects::nonNull)
            .sorted()
            .toList();
    if (times.isEmpty()) {
      return List.of();
    }
    ScopeSpans.Builder scope = ScopeSpans.newBuilder();
    for (PulledRow row : rows) {
      Instant start = requireNonNullElse(row.start(), times.get(0));
      Instant end =
          requireNonNullElse(row.end(), row.parent() == null ? times.get(times.size() - 1) : start);
      scope.addSpans(
          span(row)
              .setTraceId(traceId)
              .setStartTimeUnixNano(nanos(start))
              .setEndTimeUnixNano(Math.max(nanos(start), nanos(end))));
    }
    var resource =
        Resource.newBuilder()
            .addAttributes(attribute(Editions.SOURCE, source))
            .addAttributes(
                KeyValue.newBuilder()
                    .setKey(Editions.EDITION)
                    .setValue(AnyValue.newBuilder().setIntValue(readAt.toEpochMilli())));
    return Spans.of(
        ExportTraceServiceRequest.newBuilder()
            .addResourceSpans(ResourceSpans.newBuilder().setResource(resource).addScopeSpans(scope))
            .build());
  }

  /** Every span names the chat itself, so nothing in its metadata can name another. */
  private Span.Builder span(PulledRow row) {
    Span.Builder span =
        Span.newBuilder()
            .setSpanId(PulledIds.span(row.id()))
            .setName(row.name())
            .addAttributes(attribute("gen_ai.conversation.id", externalId));
    row.attributes().forEach((key, value) -> span.addAttributes(attribute(key, value)));
    if (row.parent() != null) {
      span.setParentSpanId(PulledIds.span(row.parent()));
    }
    if (row.error() != null) {
      span.getStatusBuilder().setCode(Status.StatusCode.STATUS_CODE_ERROR).setMessage(row.error());
    }
    return span;
  }

  private static KeyValue attribute(String key, String value) {
    return KeyValue.newBuilder()
        .setKey(key)
        .setValue(AnyValue.newBuilder().setStringValue(value))
        .build();
  }

  private static long nanos(Instant time) {
    return ChronoUnit.NANOS.between(Instant.EPOCH, time);
  }
}
