package dev.turnbook.cli.commands;

import dev.turnbook.application.files.FileRecord;
import dev.turnbook.application.files.ImportHints;
import dev.turnbook.application.files.RecordSink;
import dev.turnbook.application.files.TranscriptFile;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.client.ApiClient;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "import",
    description = "Import transcripts from JSON, JSON Lines, or CSV with a row for each message.")
public final class ImportCommand extends LoadCommand {
  @Option(
      names = "--columns",
      paramLabel = "chat=NAME,...",
      description = "The chat, role, text and time columns. JSON takes chat, messages and time.")
  String columns = "";

  @Option(
      names = "--roles",
      paramLabel = "WORD=user,...",
      description = "Other words in CSV for user, assistant, tool and system.")
  String roles = "";

  @Option(
      names = "--dates",
      paramLabel = "dmy|mdy",
      description = "How to read a date in CSV such as 01/02/2026.")
  String dates = "";

  private long created;
  private long replaced;

  @Override
  void read(Path file, RecordSink sink) throws IOException {
    TranscriptFile.read(file, new ImportHints(columns, roles, dates), sink);
  }

  @Override
  void load(Path file, FileRecord record, ApiClient api) {
    if (api.importTranscript(record.bytes())) {
      created++;
    } else {
      replaced++;
    }
  }

  @Override
  String tally() {
    return "Imported %s (%d new, %d replaced)"
        .formatted(Terminal.count(created + replaced, "transcript"), created, replaced);
  }
}
