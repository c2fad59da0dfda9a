package dev.turnbook.infra.migrate;

import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.infra.sqlite.SqliteFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Deletes the database that the first release's migration left behind, out of erasure's reach. */
@Component
record MigratedFile(DataFolder folder, StoredSettings stored) implements InitializingBean {
  private static final Logger log = LoggerFactory.getLogger(MigratedFile.class);

  @Override
  public void afterPropertiesSet() throws IOException {
    Path file = folder.file(DataFolder.DATABASE + ".migrated");
    if (Files.exists(file) && isCopyOfThisDatabase(file)) {
      Migration.deleteDatabase(file);
      log.info("Deleted {}, which a migration had left and which no erasure would reach", file);
    }
  }

  /** Beside another database, such as an empty one, the file may be all that is left. */
  private boolean isCopyOfThisDatabase(Path file) {
    String databaseId = stored.databaseId();
    try (var source = SqliteFile.readOnly(file)) {
      return JdbcClient.create(source)
          .sql("SELECT value FROM setting WHERE name = ?")
          .param(StoredSettings.DATABASE_ID)
          .query(String.class)
          .list()
          .contains(databaseId);
    } catch (DataAccessException e) {
      log.warn("{} cannot be read, and no erasure reaches it. Delete it if you can.", file);
      return false;
    }
  }
}
