package dev.turnbook.infra.cli;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.backup.Backup;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = "Copy the embedded data folder, also while its server runs.")
final class BackupCommand extends Subcommand {
  @Parameters(paramLabel = "FOLDER", description = "A new or empty folder.")
  Path target = Path.of("");

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.from(environment());
    Backup.write(settings, target);
    out()
        .printf(
            "Backed up %s to %s.%s%n",
            settings.data(),
            target,
            settings.secretKey() == null
                ? ""
                : " Restoring it needs the same TURNBOOK_SECRET_KEY.");
    return 0;
  }
}
