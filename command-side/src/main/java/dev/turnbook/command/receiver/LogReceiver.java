package dev.turnbook.command.receiver;

import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.Footprint;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.identity.Caller;
import io.opentelemetry.proto.collector.logs.v1.ExportLogsServiceResponse;
import org.springframework.stereotype.Component;

/** Takes GenAI log events, and drops other logs. */
@Component
public class LogReceiver implements Receiver {
  private final Admission admission;

  LogReceiver(Admission admission) {
    this.admission = admission;
  }

  @Override
  public long footprint(OtlpEncoding encoding, byte[] body) {
    return encoding == OtlpEncoding.JSON ? Footprint.ofJson(body) : Footprint.ofLogs(body);
  }

  @Override
  public ExportLogsServiceResponse receive(Caller caller, OtlpEncoding encoding, byte[] body) {
    var response = ExportLogsServiceResponse.newBuilder();
    admission
        .admit(
            caller,
            Exports.logCarriers(encoding, body),
            null,
            "GenAI log record",
            carrier -> carrier.otlp().getEventsCount())
        .ifPresent(
            rejected ->
                response
                    .getPartialSuccessBuilder()
                    .setRejectedLogRecords(rejected.count())
                    .setErrorMessage(rejected.message()));
    return response.build();
  }
}
