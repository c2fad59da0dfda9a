package dev.turnbook.query.readmodel;

import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Comparator;

/** A place in the list of conversations, which runs from the greatest position down. */
public record ListPosition(long startedAtMicros, String id) implements Comparable<ListPosition> {
  private static final Comparator<ListPosition> ORDER =
      Comparator.comparingLong(ListPosition::startedAtMicros).thenComparing(ListPosition::id);

  public static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getLong(ChronoField.MICRO_OF_SECOND);
  }

  /** The position as a cursor holds it. */
  public String cursorKey() {
    return startedAtMicros + " " + id;
  }

  @Override
  public int compareTo(ListPosition other) {
    return ORDER.compare(this, other);
  }
}
