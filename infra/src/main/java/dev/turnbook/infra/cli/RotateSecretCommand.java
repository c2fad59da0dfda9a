package dev.turnbook.infra.cli;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.access.rotation.SecretKeyRotation;
import dev.turnbook.application.audit.KeyHandover;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.cli.commands.Subcommand;
import dev.turnbook.infra.postgres.Nodes;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.shared.failure.OperatorError;
import java.time.Instant;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import picocli.CommandLine.Command;

@Command(
    name = "rotate-secret",
    description = "Replace the server's secret key. Stop every node first, and use their settings.",
    footer = {
      "%nA key in the data folder is replaced by a random one.",
      "For a key in TURNBOOK_SECRET_KEY, give the new one in TURNBOOK_NEW_SECRET_KEY."
    })
final class RotateSecretCommand extends Subcommand {
  @Override
  public Integer call() {
    Settings settings = Settings.from(environment());
    String newKey = environment().get(SecretKeyRotation.NEW_KEY_VARIABLE).orElse(null);
    String url = settings.engines().databaseUrl();
    if (url == null) {
      EmbeddedDatabase.requireWritable(settings);
    }
    try (QuietLog quiet = new QuietLog();
        DataFolder folder = DataFolder.lock(settings.data());
        SqlDatabase database =
            url == null ? SqliteFile.writeSide(folder) : new PostgresDatabase(url)) {
      if (url != null && !Nodes.alive(JdbcClient.create(database)).isEmpty()) {
        throw new OperatorError(
            "A node is running on the database of TURNBOOK_DATABASE_URL. Stop every node first.");
      }
      report(
          new SecretKeyRotation(settings, folder, database).run(newKey, Instant.now()), settings);
    }
    return 0;
  }

  private void report(Optional<KeyHandover> handover, Settings settings) {
    out()
        .println(
            handover
                .map(made -> "Rotated the secret key. " + made.describe())
                .orElse("The database has that secret key already."));
    out()
        .println(
            settings.secretKey() == null
                ? "The new key is in %s.".formatted(settings.data().resolve(SecretKey.FILE))
                : "Set TURNBOOK_SECRET_KEY to the new key on every node.");
    out().println("Start the server, and save a new checkpoint. Older backups keep the old key.");
  }
}
