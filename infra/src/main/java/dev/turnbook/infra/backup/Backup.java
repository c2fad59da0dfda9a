package dev.turnbook.infra.backup;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.application.access.keys.SecretKey;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.application.settings.Settings;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/**
 * Copies an embedded folder at one moment, while its server goes on. The read model is left out.
 */
public final class Backup {
  private Backup() {}

  public static void write(Settings settings, Path target) throws IOException {
    if (settings.engines().databaseUrl() != null || settings.engines().axonServer() != null) {
      throw new OperatorError(
          "backup is for the embedded database. Back up PostgreSQL and Axon Server with their own tools.");
    }
    Path data = settings.data();
    JdbcClient database = open(data);
    try (PartialCopy partial = begin(target)) {
      // A folder that is mounted for reading takes no note.
      Path note = Files.isWritable(data) ? partial.noteIn(data) : null;
      fill(partial.folder(), data, database);
      moveInto(partial.folder(), target);
      if (note != null) {
        Files.deleteIfExists(note);
      }
    }
  }

  /** Copies a backup. The copy takes the target's name only when {@code finish} is done with it. */
  static <T> T restore(Path backup, Path target, Function<Path, T> finish) throws IOException {
    JdbcClient database = open(backup);
    try (PartialCopy partial = begin(target)) {
      fill(partial.folder(), backup, database);
      T result = finish.apply(partial.folder());
      moveInto(partial.folder(), target);
      return result;
    }
  }

  /** An empty target may be a mount point. A copy within it then ends with renames alone. */
  private static PartialCopy begin(Path target) throws IOException {
    Path parent = requireNonNullElse(target.toAbsolutePath().getParent(), target);
    PartialCopy.deleteAbandonedIn(parent);
    PartialCopy.deleteAbandonedIn(target);
    requireUnused(target);
    return new PartialCopy(
        Files.exists(target) ? target : Files.createDirectories(parent),
        String.valueOf(target.getFileName()));
  }

  private static void fill(Path partial, Path source, JdbcClient database) throws IOException {
    try {
      database.sql("VACUUM INTO ?").param(partial.resolve(DataFolder.DATABASE).toString()).update();
    } catch (DataAccessException e) {
      throw new OperatorError(
          "%s cannot be copied: %s".formatted(source, e.getMostSpecificCause().getMessage()), e);
    }
    if (Files.exists(source.resolve(SecretKey.FILE))) {
      Files.copy(
          source.resolve(SecretKey.FILE),
          partial.resolve(SecretKey.FILE),
          StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  /** The database of a data folder or a backup, for reading. */
  static JdbcClient open(Path folder) {
    Path file = folder.resolve(DataFolder.DATABASE);
    if (!Files.isRegularFile(file)) {
      throw new OperatorError(folder + " holds no Turnbook database.");
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(10_000);
    SQLiteDataSource source = new SQLiteDataSource(config);
    source.setUrl("jdbc:sqlite:" + file);
    JdbcClient database = JdbcClient.create(source);
    try {
      database.sql("SELECT COUNT(*) FROM setting").query(Long.class).single();
    } catch (DataAccessException e) {
      throw new OperatorError(
          "%s cannot be read: %s".formatted(file, e.getMostSpecificCause().getMessage()), e);
    }
    return database;
  }

  /** A copy from an earlier release lacks the tables of later ones. */
  static boolean hasTable(JdbcClient database, String name) {
    return database
            .sql("SELECT COUNT(*) FROM sqlite_schema WHERE type = 'table' AND name = ?")
            .param(name)
            .query(Long.class)
            .single()
        > 0;
  }

  private static void requireUnused(Path target) throws IOException {
    if (Files.exists(target)) {
      try (Stream<Path> files =
          Files.isDirectory(target) ? Files.list(target) : Stream.of(target)) {
        if (files.findAny().isPresent()) {
          throw new OperatorError(target + " is in use. Name a new or empty folder.");
        }
      }
    }
  }

  /** In an existing target the database comes last, so a folder that has one is whole. */
  private static void moveInto(Path partial, Path target) throws IOException {
    if (!Files.exists(target)) {
      Files.move(partial, target);
      return;
    }
    for (String name : List.of(SecretKey.FILE, DataFolder.DATABASE)) {
      if (Files.exists(partial.resolve(name))) {
        Files.move(partial.resolve(name), target.resolve(name));
      }
    }
  }
}
