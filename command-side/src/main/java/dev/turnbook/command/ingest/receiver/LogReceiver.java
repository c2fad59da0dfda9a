package dev.turnbook.command.ingest.receiver;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.HeapFootprint;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.identity.Caller;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceRequest;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceResponse;
import org.springframework.stereotype.Component;

/** Takes GenAI log events, and drops other logs. */
@Component
public record LogReceiver(SpanAdmission admission) implements Receiver {

  @Override
  public ExportLogsServiceResponse receive(Caller caller, OtlpEncoding encoding, ByteString body) {
    SpanAdmission.Request request = admission.begin(caller, OtlpSignal.LOGS);
    request.forSlices(
        encoding,
        body,
        ExportLogsServiceRequest.getDescriptor(),
        HeapFootprint::ofLogs,
        slice -> request.admit(Exports.logCarriers(OtlpEncoding.PROTOBUF, slice), null));
    var response = ExportLogsServiceResponse.newBuilder();
    request
        .rejected()
        .ifPresent(
            rejected ->
                response
                    .getPartialSuccessBuilder()
                    .setRejectedLogRecords(rejected.count())
                    .setErrorMessage(rejected.message()));
    return response.build();
  }
}
