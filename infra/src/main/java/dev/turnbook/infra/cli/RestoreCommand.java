package dev.turnbook.infra.cli;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.backup.Restore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = "Make the data folder, which must be new or empty, from a backup.")
final class RestoreCommand extends Subcommand {
  @Parameters(paramLabel = "BACKUP", description = "A folder that backup wrote.")
  Path backup = Path.of("");

  @CommandLine.ArgGroup(multiplicity = "1")
  Erased erased = new Erased();

  /** One is needed, so that erased chats never come back by oversight. */
  static final class Erased {
    @Option(
        names = "--erasures",
        paramLabel = "FROM",
        description =
            "Apply the erasures and revocations in the old data folder or a later backup, or a file of erasure receipts.")
    List<Path> sources = new ArrayList<>();

    @Option(
        names = "--no-erasures",
        description = "Bring back whatever was erased or revoked since the backup.")
    boolean none;
  }

  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.from(environment());
    Restore restore = new Restore();
    erased.sources.forEach(restore::addErasuresOf);
    Restore.Applied applied = restore.run(backup, settings, Clock.systemUTC());
    out()
        .printf(
            "Restored %s to %s, and applied %s.%n",
            backup, settings.data(), Terminal.count(applied.erasures(), "later erasure"));
    out()
        .println(
            applied.keys().isPresent()
                ? "Kept out %s that had since been revoked or replaced."
                    .formatted(Terminal.count(applied.keys().getAsInt(), "key"))
                : "No later folder of this database was given, so keys, webhooks and connections are as in the backup. Check them.");
    return 0;
  }
}
