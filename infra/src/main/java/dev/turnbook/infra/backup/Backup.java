package dev.turnbook.infra.backup;

import static java.util.Objects.requireNonNull;

import dev.turnbook.infra.keys.SecretKey;
import dev.turnbook.infra.settings.DataFolder;
import dev.turnbook.infra.settings.Settings;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.FileSystemUtils;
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
    copy(settings.data(), target, folder -> {});
  }

  /** Fills a folder beside the target, which takes the target's name only when it is whole. */
  static void copy(Path source, Path target, Consumer<Path> finish) throws IOException {
    JdbcClient database = open(source);
    requireUnused(target);
    // A temporary folder is made for its owner alone.
    Path partial =
        Files.createTempDirectory(
            Files.createDirectories(requireNonNull(target.toAbsolutePath().getParent())),
            target.getFileName() + ".partial-");
    try {
      database.sql("VACUUM INTO ?").param(partial.resolve(DataFolder.DATABASE).toString()).update();
      if (Files.exists(source.resolve(SecretKey.FILE))) {
        Files.copy(
            source.resolve(SecretKey.FILE),
            partial.resolve(SecretKey.FILE),
            StandardCopyOption.COPY_ATTRIBUTES);
      }
      finish.accept(partial);
      moveInto(partial, target);
    } catch (DataAccessException e) {
      throw new OperatorError(
          "%s cannot be copied: %s".formatted(source, e.getMostSpecificCause().getMessage()), e);
    } finally {
      FileSystemUtils.deleteRecursively(partial);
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
    return JdbcClient.create(source);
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

  /**
   * An empty target may be a mount point, which cannot be replaced; its database then comes last.
   */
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
