package dev.turnbook.command.receiver;

import dev.turnbook.command.inbox.Inbox;
import dev.turnbook.command.merge.FullTraces;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.ExternalIds;
import io.opentelemetry.proto.collector.trace.v1.ExportTracePartialSuccess;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Sorts out the spans that cannot be kept and puts the rest in the inbox. */
@Component
public class TraceReceiver {
  private static final long MAX_ORIGIN_MIB = 256;

  private final Inbox inbox;
  private final FullTraces fullTraces;

  private enum Rejection {
    INVALID_IDS("an invalid trace id or span id"),
    LONG_ID("a chat id or test id longer than " + ExternalIds.MAX_LENGTH + " characters"),
    FULL_TRACE("a trace past the limit of " + FullTraces.LIMIT);

    private final String cause;

    Rejection(String cause) {
      this.cause = cause;
    }
  }

  TraceReceiver(Inbox inbox, FullTraces fullTraces) {
    this.inbox = inbox;
    this.fullTraces = fullTraces;
  }

  /** Returns once the accepted spans are on disk. */
  public ExportTraceServiceResponse receive(Caller caller, ExportTraceServiceRequest request) {
    List<ReceivedSpan> spans = Spans.of(request);
    requireTraces(request, spans);
    requireModestOrigins(spans);
    Set<String> full = fullTraces.among(caller.workspace(), spans);
    List<ReceivedSpan> kept = new ArrayList<>();
    Map<Rejection, Long> rejected = new EnumMap<>(Rejection.class);
    for (ReceivedSpan span : spans) {
      rejection(span, full)
          .ifPresentOrElse(cause -> rejected.merge(cause, 1L, Long::sum), () -> kept.add(span));
    }
    if (!kept.isEmpty()) {
      inbox.add(caller, (rejected.isEmpty() ? request : Spans.toRequest(kept)).toByteArray());
    }
    if (rejected.isEmpty()) {
      return ExportTraceServiceResponse.getDefaultInstance();
    }
    String message =
        rejected.entrySet().stream()
            .map(
                entry ->
                    "%d %s had %s"
                        .formatted(
                            entry.getValue(),
                            entry.getValue() == 1 ? "span" : "spans",
                            entry.getKey().cause))
            .collect(Collectors.joining("; "));
    return ExportTraceServiceResponse.newBuilder()
        .setPartialSuccess(
            ExportTracePartialSuccess.newBuilder()
                .setRejectedSpans(spans.size() - kept.size())
                .setErrorMessage(message))
        .build();
  }

  /**
   * Protobuf reads almost any message as any other, and keeps what does not fit as unknown fields.
   */
  private static void requireTraces(ExportTraceServiceRequest request, List<ReceivedSpan> spans) {
    boolean foreign =
        spans.isEmpty()
            ? !request.getUnknownFields().isEmpty()
                || request.getResourceSpansList().stream()
                    .anyMatch(resource -> !resource.getUnknownFields().isEmpty())
            : spans.stream()
                .allMatch(span -> !span.hasValidIds() && !span.otlp().getUnknownFields().isEmpty());
    if (foreign) {
      throw Refusal.invalid("The body is protobuf, but not an OTLP trace request");
    }
  }

  /** A resource is sent once and stored with every trace, so a small request could fill a disk. */
  private static void requireModestOrigins(List<ReceivedSpan> spans) {
    long bytes = 0;
    for (ReceivedSpan span : spans) {
      bytes += span.origin().size();
    }
    if (bytes > MAX_ORIGIN_MIB << 20) {
      throw new Refusal(
          Refusal.Reason.TOO_LARGE,
          "The resources and scopes, counted once for each of their spans, are larger than the limit of %d MiB; send smaller batches"
              .formatted(MAX_ORIGIN_MIB));
    }
  }

  private static Optional<Rejection> rejection(ReceivedSpan span, Set<String> fullTraces) {
    if (!span.hasValidIds()) {
      return Optional.of(Rejection.INVALID_IDS);
    }
    if (ChatNames.hasOverlongName(span) || TestMarks.hasOverlongMark(span)) {
      return Optional.of(Rejection.LONG_ID);
    }
    if (!fullTraces.isEmpty() && fullTraces.contains(span.traceId())) {
      return Optional.of(Rejection.FULL_TRACE);
    }
    return Optional.empty();
  }
}
