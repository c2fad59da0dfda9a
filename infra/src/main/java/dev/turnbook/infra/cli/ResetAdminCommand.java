package dev.turnbook.infra.cli;

import dev.turnbook.application.access.keys.AdminKey;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;
import picocli.CommandLine.Command;

/** This command takes no lock on the data folder, so a server may run meanwhile. */
@Command(
    name = "reset-admin",
    description =
        "Replace the server's admin key. It needs the data folder or the database, and no key.")
final class ResetAdminCommand extends Subcommand {
  @Override
  public Integer call() throws IOException {
    Settings settings = Settings.from(environment());
    out().println(reset(settings));
    Files.deleteIfExists(settings.data().resolve(FirstAdminKey.FILE));
    err()
        .println(
            "This is the new admin key, shown only this once. A server that was started with TURNBOOK_ADMIN_KEY takes that key instead.");
    return 0;
  }

  private static String reset(Settings settings) {
    String url = settings.engines().databaseUrl();
    if (url != null) {
      try (PostgresDatabase database = new PostgresDatabase(url)) {
        return AdminKey.reset(JdbcClient.create(database), Instant.now());
      }
    }
    Path file = EmbeddedDatabase.requireWritable(settings);
    return AdminKey.reset(JdbcClient.create(SqliteFile.besideServer(file)), Instant.now());
  }
}
