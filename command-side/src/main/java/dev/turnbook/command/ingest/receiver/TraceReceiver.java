package dev.turnbook.command.ingest.receiver;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ElevenLabsTraces;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.identity.Caller;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The way in for every span: from OTLP over HTTP or gRPC, a pull or a voice call's webhook. */
@Component
public record TraceReceiver(SpanAdmission admission) implements Receiver {

  @Override
  public ExportTraceServiceResponse receive(Caller caller, OtlpEncoding encoding, ByteString body) {
    SpanAdmission.Request request = admission.begin(caller, OtlpSignal.TRACES);
    request.forSlices(
        encoding,
        body,
        ExportTraceServiceRequest.getDescriptor(),
        HeapFootprint::ofTraces,
        slice -> admit(request, Exports.spans(slice), slice));
    var response = ExportTraceServiceResponse.newBuilder();
    request
        .rejected()
        .ifPresent(
            rejected ->
                response
                    .getPartialSuccessBuilder()
                    .setRejectedSpans(rejected.count())
                    .setErrorMessage(rejected.message()));
    return response.build();
  }

  /** Takes spans made from a provider's data. Returns why any were rejected. */
  public Optional<String> receive(Caller caller, List<ReceivedSpan> spans) {
    SpanAdmission.Request request = admission.begin(caller, OtlpSignal.TRACES);
    admit(request, spans, null);
    return request.rejected().map(SpanAdmission.Rejected::message);
  }

  private static void admit(
      SpanAdmission.Request request, List<ReceivedSpan> sent, byte @Nullable [] asSent) {
    Optional<List<ReceivedSpan>> moved = ElevenLabsTraces.gathered(sent);
    request.admit(moved.orElse(sent), moved.isEmpty() ? asSent : null);
  }
}
