package dev.turnbook.cli.commands;

import dev.turnbook.application.files.FileRecord;
import dev.turnbook.application.files.RecordSink;
import dev.turnbook.cli.client.ApiClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

/** Loads files into a running server, going on past whatever is refused. */
abstract class LoadCommand extends Subcommand {
  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "A file to load; it may be gzipped, as .gz.")
  List<Path> files = List.of();

  @CommandLine.Mixin ServerOptions server = new ServerOptions();

  /** Loads one record, and throws a {@code Refusal} for what is not taken. */
  abstract void load(Path file, FileRecord record, ApiClient api);

  abstract void read(Path file, RecordSink sink) throws IOException;

  /** What was loaded so far, in words. */
  abstract String tally();

  @Override
  public final Integer call() {
    ApiClient api = server.client(environment());
    LoadReport report = new LoadReport(out(), err(), this::tally);
    try {
      for (Path file : files) {
        report.load(file, sink -> read(file, sink), record -> load(file, record, api));
      }
    } finally {
      report.finish();
    }
    return report.isClean() ? 0 : 1;
  }
}
