package dev.turnbook.infra.engines;

import dev.turnbook.application.rebuild.GenerationStore;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.sqlite.SqliteReadModel;
import dev.turnbook.shared.failure.OperatorError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A SQLite file for each generation. */
record FileGenerations(DataFolder folder, String databaseId, EventLog eventLog)
    implements GenerationStore {
  private static final Logger log = LoggerFactory.getLogger(FileGenerations.class);

  @Override
  public Opened open(String generation) {
    Path path = folder.file(DataFolder.readModel(generation));
    if (Files.exists(path) && SqliteReadModel.hasOlderFormat(SqliteFile.besideServer(path))) {
      log.info("{} has an older format, and is projected again from the log.", path);
      folder.deleteReadModel(generation);
    }
    SqliteFile file = new SqliteFile(path, SqliteFile.Durability.CRASH, SqliteReadModel.MIGRATIONS);
    SqliteReadModel readModel = new SqliteReadModel(file, file.transactions());
    try {
      if (!readModel.claimFor(databaseId)) {
        throw new OperatorError(
            path
                + " was projected from another database. Delete it, and it is built again from the log.");
      }
      StartupChecks.checkReadModel(readModel, eventLog, path.toString());
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
    return new Opened(readModel, readModel::stamp, file::scrub, file::close);
  }

  @Override
  public void keepOnly(Set<String> generations) {
    folder.deleteReadModelsBut(generations);
  }
}
