package dev.turnbook.application.access.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Keeps entries on this node's disk until the database has them. A read cannot wait for the
 * database itself, whose one writer may be busy or out of room.
 */
@Component
final class AccessJournal {
  private static final Logger log = LoggerFactory.getLogger(AccessJournal.class);

  private final Path open;
  private final Path sealed;
  private boolean failing;

  private record Line(String workspace, AccessEntry entry) {}

  AccessJournal(DataFolder folder) {
    open = folder.file("access-journal");
    sealed = folder.file("access-journal.sealed");
  }

  /** What the last process left. A line that it did not finish is of a read that got no answer. */
  List<AccessEntry> leftOver() throws IOException {
    Set<AccessEntry> entries = new LinkedHashSet<>();
    for (Path file : List.of(sealed, open)) {
      for (String text :
          Files.exists(file)
              ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
              : List.<String>of()) {
        Failures.attempt(
            () -> {
              Line line = Json.OWN.readValue(text, Line.class);
              entries.add(line.entry.in(line.workspace));
            });
      }
    }
    return List.copyOf(entries);
  }

  /** Returns once the entry is synced. While the disk is full, reads go on without. */
  synchronized void append(AccessEntry entry) {
    try {
      Files.writeString(
          open,
          '\n' + Json.OWN.writeValueAsString(new Line(entry.workspace(), entry)),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND,
          StandardOpenOption.DSYNC);
      failing = false;
    } catch (IOException e) {
      if (!failing) {
        log.warn("The access log's newest entries are only in memory: {}", e.toString());
      }
      failing = true;
    }
  }

  /** Sets the entries so far apart, unless earlier ones still are. Says whether it did. */
  synchronized boolean seal() {
    return !Files.exists(sealed) && open.toFile().renameTo(sealed.toFile());
  }

  /** Call it once the database has the sealed entries. */
  void dropSealed() {
    sealed.toFile().delete();
  }
}
