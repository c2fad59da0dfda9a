package dev.turnbook.infra.cli;

import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.shared.failure.OperatorError;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the SQLite file for a command that changes it, and must not make a new one by mistake. */
final class EmbeddedDatabase {
  private EmbeddedDatabase() {}

  static Path requireWritable(Settings settings) {
    Path file = settings.data().resolve(DataFolder.DATABASE);
    if (!Files.isWritable(file)) {
      throw new OperatorError(
          "%s is missing or cannot be written. Set TURNBOOK_DATA or TURNBOOK_DATABASE_URL as the server has them, and run this as its user."
              .formatted(file));
    }
    return file;
  }
}
