package dev.turnbook.command.receiver;

import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.Footprint;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.CallTraces;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.identity.Caller;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceResponse;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Takes spans. */
@Component
public class TraceReceiver implements Receiver {
  private final Admission admission;

  TraceReceiver(Admission admission) {
    this.admission = admission;
  }

  @Override
  public long footprint(OtlpEncoding encoding, byte[] body) {
    return encoding == OtlpEncoding.JSON ? Footprint.ofJson(body) : Footprint.ofTraces(body);
  }

  @Override
  public ExportTraceServiceResponse receive(Caller caller, OtlpEncoding encoding, byte[] body) {
    var response = ExportTraceServiceResponse.newBuilder();
    List<ReceivedSpan> sent = Exports.spans(encoding, body);
    Optional<List<ReceivedSpan>> moved = CallTraces.gathered(sent);
    admission
        .admit(
            caller,
            moved.orElse(sent),
            encoding == OtlpEncoding.PROTOBUF && moved.isEmpty() ? body : null,
            "span",
            span -> 1)
        .ifPresent(
            rejected ->
                response
                    .getPartialSuccessBuilder()
                    .setRejectedSpans(rejected.count())
                    .setErrorMessage(rejected.message()));
    return response.build();
  }

  /** Takes the spans that an adapter made. Returns why some were not kept, if so. */
  public Optional<String> receive(Caller caller, List<ReceivedSpan> spans) {
    return admission
        .admit(caller, CallTraces.gathered(spans).orElse(spans), null, "span", span -> 1)
        .map(Admission.Rejected::message);
  }
}
