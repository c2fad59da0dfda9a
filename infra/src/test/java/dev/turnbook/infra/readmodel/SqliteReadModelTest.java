package dev.turnbook.infra.readmodel;

import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.sqlite.SqliteReadModel;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

class SqliteReadModelTest extends ReadModelContract {
  private SqliteFile file;
  private ReadModel model;

  @BeforeEach
  void open(@TempDir Path folder) {
    file =
        new SqliteFile(
            folder.resolve("read-model.db"),
            SqliteFile.Durability.CRASH,
            SqliteReadModel.MIGRATIONS);
    model = new SqliteReadModel(file, file.transactions());
  }

  @AfterEach
  void close() {
    file.close();
  }

  @Override
  ReadModel model() {
    return model;
  }

  /** One process owns the file, so the other writer is another thread. */
  @Override
  ReadModel otherWriter() {
    return model;
  }
}
