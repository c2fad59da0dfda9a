package dev.turnbook.quality.issues;

import dev.turnbook.query.readmodel.OccurrenceRows;
import java.time.Instant;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** How many conversations some occurrences are in, and when the first and the last were. */
final class Reach {
  /** A conversation's id is a keyed hash, so this many of its digits tell it from others. */
  private static final int TELLING_DIGITS = 16;

  private final DistinctCount conversations = new DistinctCount();
  private long firstMillis = Long.MAX_VALUE;
  private long lastMillis = Long.MIN_VALUE;

  void add(OccurrenceRows.Occurrence occurrence) {
    conversations.add(HexFormat.fromHexDigitsToLong(occurrence.conversation(), 0, TELLING_DIGITS));
    firstMillis = Math.min(firstMillis, occurrence.atMillis());
    lastMillis = Math.max(lastMillis, occurrence.atMillis());
  }

  int conversations() {
    return conversations.count();
  }

  @Nullable Instant first() {
    return firstMillis > lastMillis ? null : Instant.ofEpochMilli(firstMillis);
  }

  @Nullable Instant last() {
    return firstMillis > lastMillis ? null : Instant.ofEpochMilli(lastMillis);
  }
}
