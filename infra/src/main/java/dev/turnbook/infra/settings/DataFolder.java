package dev.turnbook.infra.settings;

import dev.turnbook.shared.failure.OperatorError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** The data folder, locked for this process. The system frees the lock when the process dies. */
public final class DataFolder implements AutoCloseable {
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
        if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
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

  public Path file(String name) {
    return path.resolve(name);
  }

  @Override
  public void close() throws IOException {
    lockFile.close();
  }
}
