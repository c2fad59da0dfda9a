package dev.turnbook.application.settings;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The data folder, locked for this process. The system frees the lock when the process dies. */
public final class DataFolder implements AutoCloseable {
  public static final String DATABASE = "turnbook.db";

  /** Ends the name of the file that says which pages of a closed database are not yet scrubbed. */
  public static final String WRITTEN_PAGES = "-pages";

  /** Only the folder of a node on PostgreSQL has this file. */
  public static final String NODE_ID = "node-id";

  private final Path path;
  private final FileChannel lockFile;

  private DataFolder(Path path, FileChannel lockFile) {
    this.path = path;
    this.lockFile = lockFile;
  }

  /** Makes the folder if it is missing, readable by its owner alone. */
  public static DataFolder lock(Path path) {
    try {
      if (!Files.isDirectory(path)) {
        Files.createDirectories(path);
        if (isPosix(path)) {
          Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        }
      }
      FileChannel lockFile =
          FileChannel.open(
              path.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lockFile.tryLock() == null) {
        lockFile.close();
        throw new OperatorError(
            "Another Turnbook process is using %s. Stop it, or set TURNBOOK_DATA to another folder."
                .formatted(path));
      }
      return new DataFolder(path, lockFile);
    } catch (IOException e) {
      throw new OperatorError("TURNBOOK_DATA must be a folder that Turnbook can write to: " + e, e);
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  public Path file(String name) {
    return path.resolve(name);
  }

  /** The text of a small file, without the line end. */
  public Optional<String> read(String name) {
    try {
      return Files.exists(file(name))
          ? Optional.of(Files.readString(file(name)).strip())
          : Optional.empty();
    } catch (IOException e) {
      throw new OperatorError("%s cannot be read: %s".formatted(file(name), e), e);
    }
  }

  /** Writes the file unless it exists, and returns the text that it then has. */
  public String keep(String name, String text) {
    Optional<String> kept = read(name);
    if (kept.isPresent()) {
      return kept.get();
    }
    write(name, text);
    return text;
  }

  /** Makes or replaces a file for its owner alone. A kill or a power cut leaves it old or new. */
  public void write(String name, String text) {
    try {
      // A temporary file is made for its owner alone.
      Path whole =
          Files.writeString(
              Files.createTempFile(path, name, null), text + '\n', StandardOpenOption.SYNC);
      Files.move(whole, file(name), StandardCopyOption.ATOMIC_MOVE);
      if (isPosix(path)) {
        try (FileChannel directory = FileChannel.open(path)) {
          directory.force(true);
        }
      }
    } catch (IOException e) {
      throw new OperatorError("%s cannot be written: %s".formatted(file(name), e), e);
    }
  }

  /** The file name of one generation of the read model. */
  public static String readModel(String generation) {
    return generation.equals(ReadModel.FIRST)
        ? "read-model.db"
        : "read-model-" + generation + ".db";
  }

  public boolean hasReadModel() {
    return requireNonNull(
                path.toFile()
                    .list(
                        (folder, name) ->
                            name.startsWith("read-model") && !name.endsWith(WRITTEN_PAGES)))
            .length
        > 0;
  }

  /** Deletes the other generations' databases, with the files that belong to them. */
  public void deleteReadModelsBut(Set<String> generations) {
    Set<String> kept = generations.stream().map(DataFolder::readModel).collect(Collectors.toSet());
    deleteReadModels(name -> !kept.contains(name));
  }

  public void deleteReadModel(String generation) {
    deleteReadModels(readModel(generation)::equals);
  }

  private void deleteReadModels(Predicate<String> databaseName) {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(path, "read-model*.db{,-wal,-shm,-pages}")) {
      for (Path file : files) {
        if (databaseName.test(
            file.getFileName().toString().replaceFirst("-(wal|shm|pages)$", ""))) {
          Files.delete(file);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      lockFile.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
