package dev.turnbook.reader.export;

import com.google.protobuf.MessageOrBuilder;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.otlp.OtlpProtobuf;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.SpanParser;
import dev.turnbook.shared.failure.Refusal;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.logs.v1.LogRecord;
import java.util.List;

/**
 * Reads a sender's OTLP export request, or refuses it. Protobuf parses almost any message as any
 * other and keeps what does not fit as unknown fields, so unknown fields reveal a request of the
 * wrong kind.
 */
public final class Exports {
  private Exports() {}

  public static List<ReceivedSpan> spans(OtlpEncoding encoding, byte[] body) {
    return spans(encoding.toProtobuf(body, ExportTraceServiceRequest.getDescriptor()));
  }

  public static List<ReceivedSpan> spans(byte[] protobuf) {
    List<ReceivedSpan> spans =
        OtlpProtobuf.read(
            protobuf,
            ExportTraceServiceRequest.getDescriptor(),
            request -> new SpanParser().parse(request));
    boolean foreign =
        spans.isEmpty()
            ? isForeign(OtlpProtobuf.read(protobuf, ExportTraceServiceRequest.newBuilder()).build())
            : spans.stream().allMatch(span -> !span.hasValidIds() && hasUnknown(span.otlp()));
    if (foreign) {
      throw Refusal.invalid("The body is protobuf, but not an OTLP trace request");
    }
    return spans;
  }

  /** The GenAI records of a logs request, as carrier spans; see {@link LogEvents}. */
  public static List<ReceivedSpan> logCarriers(OtlpEncoding encoding, byte[] body) {
    var request = encoding.read(body, ExportLogsServiceRequest.newBuilder()).build();
    List<LogRecord> records =
        request.getResourceLogsList().stream()
            .flatMap(resource -> resource.getScopeLogsList().stream())
            .flatMap(scope -> scope.getLogRecordsList().stream())
            .toList();
    boolean foreign =
        records.isEmpty()
            ? hasUnknown(request)
            : records.stream()
                .allMatch(
                    record ->
                        record.getUnknownFields().hasField(LogRecord.TIME_UNIX_NANO_FIELD_NUMBER));
    if (foreign) {
      throw Refusal.invalid("The body is protobuf, but not an OTLP logs request");
    }
    return LogEvents.carriers(request);
  }

  private static boolean isForeign(ExportTraceServiceRequest withoutSpans) {
    return hasUnknown(withoutSpans)
        || withoutSpans.getResourceSpansList().stream().anyMatch(Exports::hasUnknown);
  }

  private static boolean hasUnknown(MessageOrBuilder message) {
    return !message.getUnknownFields().isEmpty();
  }
}
