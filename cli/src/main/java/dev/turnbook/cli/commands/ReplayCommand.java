package dev.turnbook.cli.commands;

import dev.turnbook.cli.client.ApiClient;
import dev.turnbook.query.export.ExportFormat;
import dev.turnbook.query.export.ExportTable;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.json.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description = "Save the tables as they stood at a time. The server's data stays as it is.")
public final class ReplayCommand extends AdminCommand {
  @Option(
      names = "--until",
      required = true,
      paramLabel = "TIME",
      description = "Such as 2026-03-03T10:00:00Z. Events after it are left out.")
  String until = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the files. An existing file is never replaced.")
  Path folder = Path.of("");

  @Option(names = "--format", description = "ndjson, csv or parquet. Default: ndjson.")
  String format = "ndjson";

  @Override
  void run(ApiClient api) {
    Instant asOf = Times.parse("--until", until);
    ExportFormat form = ExportFormat.parse(format);
    Map<ExportTable, TableFile> files = new EnumMap<>(ExportTable.class);
    try {
      Files.createDirectories(folder);
      for (ExportTable table :
          EnumSet.complementOf(EnumSet.of(ExportTable.CHANGES, ExportTable.ISSUES))) {
        files.put(table, new TableFile(folder.resolve(table.label() + '.' + form.label())));
      }
      files.forEach((table, file) -> file.download(api, TableRequest.asOf(table, form, asOf)));
      files.values().forEach(file -> out().println(file.publish()));
    } catch (IOException e) {
      throw new OperatorError("The folder %s cannot be made: %s".formatted(folder, e), e);
    } finally {
      files.values().forEach(TableFile::close);
    }
  }
}
