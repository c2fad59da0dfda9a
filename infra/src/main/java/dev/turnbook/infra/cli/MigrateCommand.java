package dev.turnbook.infra.cli;

import dev.turnbook.infra.migrate.Migration;
import dev.turnbook.infra.settings.Settings;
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
