package dev.turnbook.query.readmodel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.query.readmodel.sqlite.SqliteReadModel;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteReadModelTest extends ReadModelContract {
  @TempDir Path folder;
  private SqliteFile file;
  private ReadModel model;

  @BeforeEach
  void open() {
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

  @Test
  void aRemovedTermLeavesTheFile() {
    model.update(rows -> rows.addPassage("aa", "1", new int[] {0xffffff}));
    model.update(rows -> rows.addPassage("bb", "1", new int[] {0}));
    assertThat(file.scrub()).isTrue();
    assertThat(Everywhere.files(folder)).anyMatch(bytes -> bytes.contains("vvvvf"));

    model.update(rows -> rows.removeContent("aa"));

    assertThat(file.scrub()).isTrue();
    assertThat(Everywhere.files(folder)).noneMatch(bytes -> bytes.contains("vvvvf"));
  }
}
