package dev.turnbook.infra.cli;

import dev.turnbook.infra.client.ApiClient;
import dev.turnbook.infra.files.FileRecord;
import dev.turnbook.infra.files.JsonFile;
import dev.turnbook.infra.files.RecordSink;
import dev.turnbook.infra.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(
    name = "import",
    description = "Import transcripts: one JSON object, a JSON array of them, or JSON Lines.")
final class ImportCommand extends LoadCommand {
  private long created;
  private long replaced;

  @Override
  void read(Path file, RecordSink sink) throws IOException {
    JsonFile.read(file, sink);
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
