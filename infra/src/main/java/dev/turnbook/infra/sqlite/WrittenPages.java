package dev.turnbook.infra.sqlite;

import dev.turnbook.application.settings.DataFolder;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pages that were written since they were last scrubbed. No other can have old rows in its gap.
 * A file beside the database keeps them over a clean stop, and in any doubt every page counts.
 */
final class WrittenPages {
  private static final Logger log = LoggerFactory.getLogger(WrittenPages.class);

  private final BitSet pages = new BitSet();
  private final Path database;
  private final Path saved;
  private @Nullable WalIndex index;
  private boolean inDoubt;

  /** SQLite may replace the index when a connection closes, so only the first is followed. */
  private int connections;

  WrittenPages(Path database) {
    this.database = database;
    this.saved = Path.of(database + DataFolder.WRITTEN_PAGES);
  }

  /** Call it when a writing connection has opened, before it writes. */
  synchronized void noteConnection() {
    if (++connections > 1) {
      return;
    }
    inDoubt = !load();
    try {
      index = new WalIndex(database);
    } catch (IOException e) {
      log.warn("Each scrub will read all of {}", database, e);
    }
  }

  /**
   * Call it after each commit and before a scrub empties the write-ahead log. A missed call costs
   * time.
   */
  synchronized void catchUp() {
    try {
      inDoubt |= connections > 1 || index == null || !index.addNewPagesTo(pages);
    } catch (IOException e) {
      inDoubt = true;
    }
  }

  /** The first of the pages from a number on. Call it while the write-ahead log is empty. */
  synchronized int[] from(int page, int limit) throws IOException {
    if (inDoubt) {
      pages.set(0, pageCount());
      inDoubt = false;
    }
    return IntStream.iterate(
            pages.nextSetBit(page), next -> next >= 0, next -> pages.nextSetBit(next + 1))
        .limit(limit)
        .toArray();
  }

  synchronized void noteScrubbed(int[] scrubbed) {
    IntStream.of(scrubbed).forEach(pages::clear);
  }

  /** Call it once every connection is closed. */
  synchronized void close() {
    try (WalIndex closing = index) {
      String fingerprint = fingerprint();
      catchUp();
      if (closing != null && !inDoubt && writeAheadBytes() == 0) {
        save(fingerprint);
      }
    } catch (IOException e) {
      log.debug("The next start scrubs all of {}", database, e);
    }
  }

  /** A bit past the last page marks the end, so that a file that was cut short shows. */
  private void save(String fingerprint) throws IOException {
    BitSet bits = pages.get(0, pageCount());
    bits.set(pageCount());
    try (var out = new DataOutputStream(Files.newOutputStream(saved))) {
      out.writeUTF(fingerprint);
      out.write(bits.toByteArray());
    }
  }

  /** Says whether the file was whole and of this very database. It goes, so a crash leaves none. */
  private boolean load() {
    try (var in = new DataInputStream(new ByteArrayInputStream(Files.readAllBytes(saved)))) {
      Files.delete(saved);
      boolean unchanged = in.readUTF().equals(fingerprint());
      pages.or(BitSet.valueOf(in.readAllBytes()));
      return unchanged && pages.length() - 1 == pageCount();
    } catch (IOException e) {
      return false;
    }
  }

  /** Any write to the closed database changes this value. */
  private String fingerprint() throws IOException {
    return Files.getLastModifiedTime(database)
        + " "
        + Files.size(database)
        + " "
        + writeAheadBytes();
  }

  private long writeAheadBytes() {
    return new File(database + "-wal").length();
  }

  private int pageCount() throws IOException {
    return Math.toIntExact(Files.size(database) / PageGaps.PAGE);
  }
}
