package dev.turnbook.infra.engines;

import static java.util.Objects.requireNonNull;

import dev.turnbook.infra.database.StoredSettings;
import dev.turnbook.infra.settings.DataFolder;
import dev.turnbook.infra.settings.Engines;
import dev.turnbook.infra.settings.Settings;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.mongo.MongoReadModel;
import dev.turnbook.query.sqlite.SqliteReadModel;
import dev.turnbook.shared.failure.OperatorError;
import dev.turnbook.shared.failure.Outage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Profile;

/** The read model: MongoDB, or else a file. */
@Configuration(proxyBeanMethods = false)
class ReadModelConfiguration {
  private static final Logger log = LoggerFactory.getLogger(ReadModelConfiguration.class);

  @Bean
  @Profile("!" + Engines.MONGODB)
  SqliteFile readFile(DataFolder folder) {
    return new SqliteFile(
        folder.file(DataFolder.READ_MODEL),
        SqliteFile.Durability.CRASH,
        SqliteReadModel.MIGRATIONS);
  }

  @Bean
  @Profile("!" + Engines.MONGODB)
  ReadModel fileReadModel(
      @Qualifier("readFile") SqliteFile file,
      StoredSettings stored,
      EventLog eventLog,
      DataFolder folder) {
    String name = folder.file(DataFolder.READ_MODEL).toString();
    SqliteReadModel readModel = new SqliteReadModel(file, file.transactions());
    if (!readModel.claimFor(stored.databaseId())) {
      throw new OperatorError(
          name
              + " was projected from another database. Delete it, and it is built again from the log.");
    }
    Agreement.checkReadModel(readModel, eventLog, name);
    return readModel;
  }

  @Bean
  @Profile(Engines.MONGODB)
  MongoReadModel mongoReadModel(
      Settings settings, StoredSettings stored, EventLog eventLog, DataFolder folder) {
    MongoReadModel readModel =
        new MongoReadModel(requireNonNull(settings.engines().mongoUri()), stored.databaseId());
    try {
      readModel.prepare();
      Agreement.checkReadModel(readModel, eventLog, "The database of TURNBOOK_MONGODB_URI");
    } catch (Outage e) {
      log.warn("Starting without the read model, so reads answer 503 for now: {}", e.getMessage());
    } catch (OperatorError e) {
      readModel.close();
      throw e;
    }
    // A copy that is no longer kept up would outlive expiry and erasure.
    folder.deleteDatabase(DataFolder.READ_MODEL);
    return readModel;
  }
}
