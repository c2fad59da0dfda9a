package dev.turnbook.command.storage.payload;

import dev.turnbook.shared.payload.Compression;
import dev.turnbook.shared.payload.Repeats;
import dev.turnbook.shared.work.Heap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/**
 * Reads a payload by unpacking its chain of bases. It uses only columns that format 1 had, so it
 * also reads a database that was not migrated.
 */
@Component
public class PayloadReader {
  /** A base can be deleted during a read. Its users are rewritten first, so a retry succeeds. */
  private static final int TRIES = 3;

  /** A payload's salt and its bytes as they were given. */
  public record Payload(byte[] salt, byte[] bytes) {}

  private record Row(long id, byte[] salt, byte[] packed) {}

  /**
   * A cached payload with the row that it came from. The row is compared on each use, since an id
   * can be reused after a rollback, and verification must notice an edited row.
   */
  private record Unpacked(Row row, byte[] bytes) {
    boolean isOf(Row stored) {
      return Arrays.equals(row.salt, stored.salt) && Arrays.equals(row.packed, stored.packed);
    }
  }

  private final Map<Long, Unpacked> cache =
      Heap.recentlyUsed(
          Heap.fraction(16, 24), known -> known.bytes.length + known.row.packed.length);
  private final JdbcClient sql;

  public PayloadReader(JdbcClient sql) {
    this.sql = sql;
  }

  /** Empty when the payload, or a base that it needs, was deleted. */
  public Optional<Payload> find(long id) {
    for (int tries = 0; tries < TRIES; tries++) {
      Row row = row(id);
      if (row == null) {
        break;
      }
      byte[] base = base(baseOf(row));
      if (base != null) {
        byte[] bytes = Compression.unpack(row.packed, base);
        remember(id, row.salt, row.packed, bytes);
        return Optional.of(new Payload(row.salt, bytes));
      }
    }
    return Optional.empty();
  }

  /** Throws when the payload is missing. */
  public byte[] read(long id) {
    return find(id)
        .orElseThrow(() -> new NoSuchElementException("Payload " + id + " is missing"))
        .bytes;
  }

  /** The unpacked bytes of a base: empty for the id 0, and null if the base was deleted. */
  byte @Nullable [] base(long id) {
    Deque<Row> chain = new ArrayDeque<>();
    byte[] bytes = Repeats.NO_BASE;
    for (long next = id; next != 0; ) {
      Row row = row(next);
      if (row == null) {
        return null;
      }
      Unpacked known = cache.get(next);
      if (known != null && known.isOf(row)) {
        bytes = known.bytes;
        break;
      }
      chain.push(row);
      next = baseOf(row);
    }
    for (Row row : chain) {
      bytes = Compression.unpack(row.packed, bytes);
    }
    if (!chain.isEmpty()) {
      remember(id, chain.getLast().salt, chain.getLast().packed, bytes);
    }
    return bytes;
  }

  /** Takes a payload out of the cache, as a newer one will replace it. Null if it is not cached. */
  byte @Nullable [] takeCached(long id, byte[] salt) {
    Unpacked known = cache.remove(id);
    return known != null && Arrays.equals(known.row.salt, salt) ? known.bytes : null;
  }

  /** Caches a payload, because the next one that is written or read likely has it as its base. */
  void remember(long id, byte[] salt, byte[] packed, byte[] bytes) {
    if (bytes.length >= CommonTexts.SHORTEST_BYTES) {
      cache.put(id, new Unpacked(new Row(id, salt, packed), bytes));
    }
  }

  private @Nullable Row row(long id) {
    return sql.sql("SELECT salt, data FROM payload WHERE id = ?")
        .param(id)
        .query((row, n) -> new Row(id, row.getBytes(1), row.getBytes(2)))
        .optional()
        .orElse(null);
  }

  private static long baseOf(Row row) {
    long base = Compression.baseOf(row.packed);
    if (base >= row.id) {
      throw new IllegalStateException("Payload " + row.id + " has a later one as its base");
    }
    return base;
  }
}
