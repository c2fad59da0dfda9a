package dev.turnbook.query.figures.facts;

import java.time.Duration;

/**
 * Time in quarters of an hour, numbered from 1970. Every time zone's days and hours begin with one.
 */
public final class TimeSlots {
  public static final int PER_HOUR = 4;
  public static final int PER_DAY = 24 * PER_HOUR;

  private static final long MILLIS = Duration.ofHours(1).toMillis() / PER_HOUR;

  private TimeSlots() {}

  public static long of(long millis) {
    return Math.floorDiv(millis, MILLIS);
  }

  /** The first slot that begins at or after a time. */
  public static long firstFrom(long millis) {
    return -Math.floorDiv(-millis, MILLIS);
  }

  public static long startMillis(long slot) {
    return slot * MILLIS;
  }
}
