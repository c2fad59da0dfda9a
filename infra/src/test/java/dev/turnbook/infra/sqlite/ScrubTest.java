package dev.turnbook.infra.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.turnbook.application.database.Database;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.infra.support.Everywhere;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.JdbcTemplate;

class ScrubTest {
  private static final int KEPT = 12_000;

  private final Random random = new Random(1);
  private final List<Integer> rows =
      IntStream.range(0, 40_000).boxed().collect(Collectors.toList());

  @TempDir Path folder;
  private SqliteFile file;

  /** One commit of more pages than a block of the log's index names. */
  @BeforeEach
  void fill() {
    open();
    assertThat(file.scrub()).isTrue();
    Database db = new Database(file);
    List<Integer> paddings = rows.stream().map(row -> 40 + random.nextInt(1600)).toList();
    db.update(
        """
        INSERT INTO payload (id, conversation_id, kind, salt, data)
        SELECT key, '', '', '', printf('<%06d>%*s', key, value, '') FROM json_each(?)""",
        paddings.toString());
    Collections.shuffle(rows, random);
    assertThat(file.scrub()).isTrue();
    assertThat(file.pagesScrubbed()).isGreaterThanOrEqualTo(db.number("PRAGMA page_count") - 1);
  }

  @AfterEach
  void close() {
    file.close();
  }

  @Test
  void aStartReadsNothingAndADeletionOnlyItsPages() {
    close();
    open();
    assertThat(file.scrub()).isTrue();
    assertThat(file.pagesScrubbed()).isZero();

    new Database(file).update("DELETE FROM payload WHERE id = 7");

    assertThat(file.scrub()).isTrue();
    assertThat(file.pagesScrubbed()).isBetween(1L, 10L);
  }

  @Test
  void aLinkedFileIsFollowedAtItsTarget(@TempDir Path otherDisk) throws IOException {
    close();
    Path link = folder.resolve("file.db");
    Files.createSymbolicLink(link, Files.move(link, otherDisk.resolve("file.db")));
    open();
    assertThat(file.scrub()).isTrue();
    long before = file.pagesScrubbed();

    new Database(file).update("DELETE FROM payload WHERE id = 7");

    assertThat(file.scrub()).isTrue();
    assertThat(file.pagesScrubbed() - before).isBetween(1L, 10L);
  }

  @Test
  void aLogThatBeginsAnewIsNoReasonToReadEveryPage() {
    long before = file.pagesScrubbed();
    Database db = new Database(file);
    for (int commit = 0; commit < 3000; commit++) { // SQLite restarts the log every 1,024 frames.
      db.update("UPDATE payload SET kind = ? WHERE id = 7", commit);
    }

    assertThat(file.scrub()).isTrue();

    assertThat(file.pagesScrubbed() - before).isBetween(1L, 50L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"running", "stopped", "crashed", "cut short"})
  void noCopyOfAMovedRowIsLeft(String between) throws IOException {
    deleteMostRows(new Database(file)::update);
    if (!between.equals("running")) {
      close();
      assertThat(rowsInFiles().size()).as("secure_delete leaves copies").isGreaterThan(KEPT);
      Path saved = folder.resolve("file.db-pages");
      if (between.equals("crashed")) {
        Files.delete(saved);
      } else if (between.equals("cut short")) {
        Files.write(saved, Arrays.copyOf(Files.readAllBytes(saved), 80));
      }
      open();
    }

    assertAScrubLeavesOnlyKeptRows();
  }

  @ParameterizedTest
  @ValueSource(strings = {"running", "then stopped", "while stopped"})
  void anotherWritersPagesAreNotMissed(String server) {
    if (server.equals("while stopped")) {
      close();
    }
    JdbcTemplate other = new JdbcTemplate(SqliteFile.besideServer(folder.resolve("file.db")));
    deleteMostRows(other::update);
    other.execute("PRAGMA wal_checkpoint(TRUNCATE)");
    if (server.equals("then stopped")) {
      close();
    }
    if (!server.equals("running")) {
      open();
    }
    new Database(file).update("INSERT INTO lifted_test VALUES ('one commit of its own')");

    assertAScrubLeavesOnlyKeptRows();
  }

  private void deleteMostRows(Consumer<String> execute) {
    for (List<Integer> some : Lists.partition(rows.subList(KEPT, rows.size()), 700)) {
      execute.accept("DELETE FROM payload WHERE id IN (" + Joiner.on(',').join(some) + ")");
    }
  }

  private void assertAScrubLeavesOnlyKeptRows() {
    assertThat(file.scrub()).isTrue();
    assertThat(Sets.symmetricDifference(rowsInFiles(), Set.copyOf(rows.subList(0, KEPT))))
        .isEmpty();
  }

  private void open() {
    file =
        new SqliteFile(
            folder.resolve("file.db"), SqliteFile.Durability.CRASH, SqlDatabase.WRITE_SIDE);
  }

  private Set<Integer> rowsInFiles() {
    return Pattern.compile("<(\\d{6})>")
        .matcher(String.join("", Everywhere.files(folder)))
        .results()
        .map(found -> Integer.valueOf(found.group(1)))
        .collect(Collectors.toSet());
  }
}
