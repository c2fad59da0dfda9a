package dev.turnbook.infra.backup;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.turnbook.application.settings.DataFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.springframework.util.FileSystemUtils;

/**
 * The folder that a backup or a restore fills. Its process holds a lock beside it, which the system
 * frees at a kill, so others can tell that the copy was abandoned and delete it.
 */
final class PartialCopy implements AutoCloseable {
  private static final String MARK = ".partial-";
  private static final Pattern NAME = Pattern.compile(".*" + Pattern.quote(MARK) + "\\d+");

  /** In a data folder, a file that holds the path of a copy of it. */
  private static final String NOTE = "partial-copy-";

  private final Path folder;
  private final FileChannel lock;

  /** Makes an empty folder, for its owner alone. */
  PartialCopy(Path parent, String name) throws IOException {
    folder = Files.createTempDirectory(parent.toAbsolutePath(), name + MARK);
    lock = FileChannel.open(lockOf(folder), CREATE, WRITE);
    lock.lock();
  }

  Path folder() {
    return folder;
  }

  /** Tells a data folder's server of this copy, and returns the note. */
  Path noteIn(Path data) throws IOException {
    String name = folder.toString();
    return Files.writeString(data.resolve(NOTE + name.substring(name.lastIndexOf('-') + 1)), name);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      FileSystemUtils.deleteRecursively(folder);
    }
    Files.deleteIfExists(lockOf(folder));
  }

  /** Deletes the abandoned copies of a data folder, wherever they are. */
  static void deleteNotedIn(Path data) throws IOException {
    try (DirectoryStream<Path> notes = Files.newDirectoryStream(data, NOTE + '*')) {
      for (Path note : notes) {
        try {
          // A note is empty while it is being written.
          Path copy = Path.of(Files.readString(note));
          if (isCopy(copy) && deleteIfAbandoned(copy)) {
            Files.deleteIfExists(note);
          }
        } catch (NoSuchFileException expected) {
          // The backup has just finished.
        }
      }
    }
  }

  /** Deletes the abandoned copies that lie in a folder, also those that no note names. */
  static void deleteAbandonedIn(Path parent) throws IOException {
    if (Files.isDirectory(parent) && Files.isReadable(parent)) {
      try (DirectoryStream<Path> copies = Files.newDirectoryStream(parent, PartialCopy::isCopy)) {
        for (Path copy : copies) {
          if (Files.exists(copy.resolve(DataFolder.DATABASE)) && Files.isWritable(copy)) {
            deleteIfAbandoned(copy);
          }
        }
      }
    }
  }

  private static boolean isCopy(Path path) {
    return NAME.matcher(path.toString()).matches();
  }

  private static boolean deleteIfAbandoned(Path copy) throws IOException {
    if (Files.exists(lockOf(copy))) {
      try (FileChannel lock = FileChannel.open(lockOf(copy), CREATE, WRITE)) {
        if (lock.tryLock() == null) {
          return false;
        }
      } catch (OverlappingFileLockException heldByThisProcess) {
        return false;
      }
    }
    FileSystemUtils.deleteRecursively(copy);
    Files.deleteIfExists(lockOf(copy));
    return true;
  }

  private static Path lockOf(Path folder) {
    return folder.resolveSibling(folder.getFileName() + ".lock");
  }
}
