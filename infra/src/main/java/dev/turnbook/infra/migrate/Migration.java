package dev.turnbook.infra.migrate;

import static java.util.Objects.requireNonNull;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.rebuild.GenerationRegistry;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Engines;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.infra.axon.SqlEventStore;
import dev.turnbook.infra.axonserver.AxonServerLink;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.query.readmodel.mongo.MongoReadModel;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * Copies an embedded folder into the configured engines. Run again, it goes on where it stopped.
 */
public record Migration(Settings settings, PrintWriter out) {
  public void run() throws IOException, InterruptedException {
    Engines engines = settings.engines();
    if (engines.profiles().isEmpty()) {
      throw new OperatorError(
          "Name the engines to migrate to: TURNBOOK_DATABASE_URL, TURNBOOK_MONGODB_URI or TURNBOOK_AXON_SERVER.");
    }
    try (DataFolder folder = DataFolder.lock(settings.data())) {
      if (!Files.exists(folder.file(DataFolder.DATABASE))) {
        throw new OperatorError(
            folder.read(DataFolder.NODE_ID).isPresent()
                ? settings.data() + " is migrated already."
                : settings.data()
                    + " holds no embedded database. Set TURNBOOK_DATA to the folder to migrate.");
      }
      try (SqliteFile source = SqliteFile.writeSide(folder)) {
        copy(source, engines);
      }
      if (engines.databaseUrl() != null) {
        folder.keep(DataFolder.NODE_ID, UUID.randomUUID().toString());
        // A copy that is no longer kept up would outlive expiry and erasure.
        deleteDatabase(folder.file(DataFolder.DATABASE));
        out.println("PostgreSQL has every row, so the embedded database was deleted.");
        if (settings.secretKey() == null) {
          out.printf(
              "Other nodes need the content of %s as TURNBOOK_SECRET_KEY.%n",
              folder.file(SecretKey.FILE));
        }
      }
      if (engines.mongoUri() != null) {
        folder.deleteReadModelsBut(Set.of());
      }
    }
    out.println(
        "Migrated. Start the server with the same settings"
            + (engines.mongoUri() == null ? "." : "; it fills MongoDB from the event log."));
  }

  static void deleteDatabase(Path file) throws IOException {
    for (String ending : List.of("", "-wal", "-shm", DataFolder.WRITTEN_PAGES)) {
      Files.deleteIfExists(file.resolveSibling(file.getFileName() + ending));
    }
  }

  private void copy(SqliteFile source, Engines engines) throws InterruptedException {
    StoredSettings stored = new StoredSettings(source);
    String eventStore = stored.get(StoredSettings.EVENT_STORE).orElse(Engines.OWN_LOG);
    boolean movesEvents = !eventStore.equals(engines.eventStore());
    if (movesEvents && !eventStore.equals(Engines.OWN_LOG)) {
      throw new OperatorError(
          "The events are in %s, and stay there. Set TURNBOOK_AXON_SERVER and TURNBOOK_AXON_CONTEXT as before."
              .formatted(eventStore));
    }
    if (engines.mongoUri() != null) {
      try (MongoReadModel readModel =
          new MongoReadModel(
              engines.mongoUri(),
              stored.databaseId(),
              new GenerationRegistry(JdbcClient.create(source)).liveId())) {
        readModel.prepare();
      }
    }
    if (movesEvents) {
      try (AxonServerLink target = new AxonServerLink(requireNonNull(engines.axonServer()))) {
        new EventCopy(new SqlEventStore(source), target.events(), out).run();
      }
    }
    if (engines.databaseUrl() == null) {
      stored.put(StoredSettings.EVENT_STORE, engines.eventStore());
      return;
    }
    try (PostgresDatabase target = new PostgresDatabase(engines.databaseUrl())) {
      new TableCopy(source, target, out).run(engines);
    }
  }
}
