package dev.turnbook.infra.engines;

import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Engines;
import dev.turnbook.infra.postgres.Nodes;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.OperatorError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Refuses settings that disagree with what is stored. */
final class StartupChecks {
  private StartupChecks() {}

  static void checkFolder(DataFolder folder, boolean onPostgres) {
    Path embedded = folder.file(DataFolder.DATABASE);
    if (onPostgres && Files.exists(embedded)) {
      throw new OperatorError(
          "TURNBOOK_DATABASE_URL is set, but %s holds an embedded database. Copy it over with \"turnbook migrate\", or set TURNBOOK_DATA to another folder."
              .formatted(embedded));
    }
    if (!onPostgres && !Files.exists(embedded) && folder.read(DataFolder.NODE_ID).isPresent()) {
      throw new OperatorError(
          "%s is the folder of a node on PostgreSQL. Set TURNBOOK_DATABASE_URL, or set TURNBOOK_DATA to another folder."
              .formatted(embedded.getParent()));
    }
    if (!onPostgres && !Files.exists(embedded) && folder.hasReadModel()) {
      throw new OperatorError(
          "%s is missing, though its read model is there. Bring it back, or set TURNBOOK_DATA to another folder."
              .formatted(embedded));
    }
  }

  static void checkDatabase(SqlDatabase database, Engines engines) {
    StoredSettings stored = new StoredSettings(database);
    stored.requireNoUnfinishedMigration();
    String inUse = stored.keep(StoredSettings.EVENT_STORE, engines.eventStore());
    if (!inUse.equals(engines.eventStore())
        && (stored.hasContent()
            || (engines.databaseUrl() != null
                && !Nodes.alive(JdbcClient.create(database)).isEmpty()))) {
      throw new OperatorError(
          "The events of this database are in %s, but the settings name %s. Correct TURNBOOK_AXON_SERVER and TURNBOOK_AXON_CONTEXT; \"turnbook migrate\" moves the events of an embedded folder."
              .formatted(inUse, engines.eventStore()));
    }
    stored.put(StoredSettings.EVENT_STORE, engines.eventStore());
    stored.put(StoredSettings.LAST_START, UUID.randomUUID().toString());
  }

  static void checkReadModel(ReadModel readModel, EventLog eventLog, String name) {
    if (!eventLog.has(readModel.read(ReadModel.Rows::furthest))) {
      throw new OperatorError(
          "%s holds events that the log does not, as after a restore. Delete it, and it is built again from the log."
              .formatted(name));
    }
  }
}
