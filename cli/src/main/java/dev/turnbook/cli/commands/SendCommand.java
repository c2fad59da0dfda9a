package dev.turnbook.cli.commands;

import dev.turnbook.application.files.FileRecord;
import dev.turnbook.application.files.OtlpFile;
import dev.turnbook.application.files.RecordSink;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.command.http.body.BodyLimit;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Refusal;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "send",
    description =
        "Send OTLP traces and GenAI logs: JSON, JSON Lines, or protobuf (.pb, .binpb, .protobuf, .bin).")
public final class SendCommand extends LoadCommand {
  private long sentSpans;
  private long sentLogEvents;

  @Override
  void read(Path file, RecordSink sink) throws IOException {
    OtlpFile.read(file, sink);
  }

  @Override
  void load(Path file, FileRecord record, ApiClient api) {
    List<String> refusals = new ArrayList<>();
    send(OtlpFile.spans(file, record), api, refusals);
    if (!refusals.isEmpty()) {
      throw Refusal.invalid(String.join("; ", refusals));
    }
  }

  @Override
  String tally() {
    return "Sent "
        + Terminal.count(sentSpans, "span")
        + (sentLogEvents == 0 ? "" : " and " + Terminal.count(sentLogEvents, "log event"));
  }

  /** Halves a request until it is within the server's size limit. */
  private void send(List<ReceivedSpan> spans, ApiClient api, List<String> refusals) {
    ExportTraceServiceRequest request = Spans.toRequest(spans);
    if (request.getSerializedSize() > BodyLimit.STANDARD.bytes() && spans.size() > 1) {
      send(spans.subList(0, spans.size() / 2), api, refusals);
      send(spans.subList(spans.size() / 2, spans.size()), api, refusals);
      return;
    }
    try {
      var partial = api.send(request).getPartialSuccess();
      sentSpans += Math.max(0, LogEvents.countSpans(spans) - partial.getRejectedSpans());
      sentLogEvents +=
          spans.stream()
              .filter(span -> LogEvents.isCarrier(span) && span.hasValidIds())
              .mapToInt(span -> span.otlp().getEventsCount())
              .sum();
      if (partial.getRejectedSpans() > 0) {
        refusals.add(partial.getErrorMessage());
      }
    } catch (Refusal refusal) {
      refusals.add(refusal.detail());
    }
  }
}
