package dev.turnbook.infra.engines;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import dev.turnbook.application.audit.Checkpoint;
import dev.turnbook.application.audit.StoreCheck;
import dev.turnbook.application.audit.Verdict;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.rebuild.GenerationRegistry;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Engines;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.application.terminal.Terminal;
import dev.turnbook.infra.axon.SqlEventStore;
import dev.turnbook.infra.axonserver.AxonServerLink;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.quality.signals.BuiltInSignals;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.mongo.MongoReadModel;
import dev.turnbook.query.readmodel.sqlite.SqliteReadModel;
import dev.turnbook.shared.failure.OperatorError;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;

/** Opens the stores that the settings name, without a server or a lock, and has them checked. */
public final class OfflineVerifier {
  private OfflineVerifier() {}

  /** Says on {@code out} what it relies on. */
  public static Verdict run(Settings settings, @Nullable Checkpoint saved, PrintWriter out) {
    Engines engines = settings.engines();
    Path file = settings.data().resolve(DataFolder.DATABASE);
    if (engines.databaseUrl() == null && !Files.exists(file)) {
      throw new OperatorError(
          "There is no database at %s. Set TURNBOOK_DATA or TURNBOOK_DATABASE_URL as for the server."
              .formatted(file));
    }

    try (HikariDataSource database =
        engines.databaseUrl() == null
            ? SqliteFile.readOnly(file)
            : PostgresDatabase.readOnly(engines.databaseUrl())) {
      JdbcClient sql = JdbcClient.create(database);
      String generation = new GenerationRegistry(sql).liveId();
      Path readFile = settings.data().resolve(DataFolder.readModel(generation));
      String eventStore = setting(sql, StoredSettings.EVENT_STORE);
      if (!eventStore.equals(engines.eventStore())) {
        throw new OperatorError(
            "The events of this database are in %s, but the settings name %s. Correct TURNBOOK_AXON_SERVER and TURNBOOK_AXON_CONTEXT."
                .formatted(Terminal.inert(eventStore), engines.eventStore()));
      }
      try (AxonServerLink link =
              engines.axonServer() == null ? null : new AxonServerLink(engines.axonServer());
          MongoReadModel mongo =
              engines.mongoUri() == null
                  ? null
                  : new MongoReadModel(
                      engines.mongoUri(), setting(sql, StoredSettings.DATABASE_ID), generation);
          HikariDataSource rows =
              mongo == null && Files.exists(readFile) ? SqliteFile.readOnly(readFile) : null) {
        ReadModel readModel =
            rows != null && !SqliteReadModel.hasOlderFormat(rows)
                ? new SqliteReadModel(rows, new DataSourceTransactionManager(rows))
                : mongo != null && mongo.attach() ? mongo : null;
        if (readModel == null) {
          out.println(
              "No read model of this release was found, so only checkpoints vouch for each conversation's last events.");
        }
        EventLog log = new EventLog(link == null ? new SqlEventStore(database) : link.events());
        return StoreCheck.run(sql, log, new BuiltInSignals(), readModel, saved, out);
      }
    } catch (DataAccessException e) {
      throw new OperatorError(
          "The stores cannot be read: "
              + Terminal.inert(String.valueOf(e.getMostSpecificCause().getMessage())),
          e);
    }
  }

  private static String setting(JdbcClient sql, String name) {
    return sql.sql("SELECT value FROM setting WHERE name = ?")
        .param(name)
        .query((row, n) -> new String(row.getBytes(1), UTF_8))
        .single();
  }
}
