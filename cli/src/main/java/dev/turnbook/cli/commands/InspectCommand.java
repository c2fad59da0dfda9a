package dev.turnbook.cli.commands;

import dev.turnbook.application.files.OtlpFile;
import dev.turnbook.application.inspect.Inspection;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "Show the chats and turns that OTLP files give, with no server.")
public final class InspectCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A file of traces or logs, as for send.")
  List<Path> files = List.of();

  @Override
  public Integer call() {
    List<ReceivedSpan> spans = new ArrayList<>();
    LoadReport report =
        new LoadReport(
            out(), err(), () -> "Read " + Terminal.count(LogEvents.countSpans(spans), "span"));
    for (Path file : files) {
      report.load(
          file,
          sink -> OtlpFile.read(file, sink),
          record -> spans.addAll(OtlpFile.spans(file, record)));
    }
    report.finish();
    return new Inspection(spans, out()).print() && report.isClean() ? 0 : 1;
  }
}
