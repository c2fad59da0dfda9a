package dev.turnbook.infra.cli;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.migrate.Migration;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "migrate",
    description =
        "Copy the embedded data folder into the engines that the settings name. Stop the server first.")
final class MigrateCommand extends Subcommand {
  @Override
  public Integer call() throws IOException, InterruptedException {
    new Migration(Settings.from(environment()), out()).run();
    return 0;
  }
}
