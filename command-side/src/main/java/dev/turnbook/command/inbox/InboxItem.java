package dev.turnbook.command.inbox;

import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.Compression;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.time.Instant;
import java.util.List;

/** One acknowledged export request, which may be as its sender wrote it. */
public record InboxItem(long id, Caller caller, Instant receivedAt, byte[] packed) {
  public List<ReceivedSpan> spans() {
    return spansOf(request());
  }

  public byte[] request() {
    return Compression.unpack(packed);
  }

  public static List<ReceivedSpan> spansOf(byte[] request) {
    return Spans.of(
        OtlpEncoding.PROTOBUF.read(request, ExportTraceServiceRequest.newBuilder()).build());
  }
}
