package dev.turnbook.infra.engines;

import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.rebuild.GenerationStore;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.query.history.log.EventLog;
import java.util.Set;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The read model: MongoDB, or else files. */
@Configuration(proxyBeanMethods = false)
class ReadModelConfiguration {
  @Bean
  GenerationStore generationStore(
      Settings settings, StoredSettings stored, EventLog eventLog, DataFolder folder) {
    String uri = settings.engines().mongoUri();
    if (uri == null) {
      return new FileGenerations(folder, stored.databaseId(), eventLog);
    }
    // A copy that is no longer kept up would outlive expiry and erasure.
    folder.deleteReadModelsBut(Set.of());
    return new MongoGenerations(uri, stored.databaseId(), eventLog);
  }
}
