package dev.turnbook.query.figures.facts;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A period, to the millisecond.
 *
 * @param fromMillis inclusive
 * @param toMillis exclusive
 */
public record TimeRange(long fromMillis, long toMillis) {
  /** Whole days, far beyond any time that a span or an import can have. */
  private static final long FAR = Duration.ofDays(100_000_000).toMillis();

  public static final TimeRange ALL = new TimeRange(-FAR, FAR);

  /** An end that is absent is open. */
  public static TimeRange of(@Nullable Instant from, @Nullable Instant to) {
    return new TimeRange(
        from == null ? -FAR : from.toEpochMilli(), to == null ? FAR : to.toEpochMilli());
  }

  public static TimeRange ofSlots(long from, long to) {
    return new TimeRange(TimeSlots.startMillis(from), TimeSlots.startMillis(to));
  }

  /** Absent where the start is open. */
  public @Nullable Instant from() {
    return fromMillis == -FAR ? null : Instant.ofEpochMilli(fromMillis);
  }

  /** Absent where the end is open. */
  public @Nullable Instant to() {
    return toMillis == FAR ? null : Instant.ofEpochMilli(toMillis);
  }

  public boolean contains(long millis) {
    return millis >= fromMillis && millis < toMillis;
  }

  public TimeRange endingBy(long millis) {
    return new TimeRange(fromMillis, Math.min(toMillis, millis));
  }

  /** The slots that lie wholly within the range. There may be none. */
  public TimeRange wholeSlots() {
    long first = TimeSlots.firstFrom(fromMillis);
    return ofSlots(first, Math.max(first, TimeSlots.of(toMillis)));
  }

  /** The slots that the range touches. */
  public TimeRange touchedSlots() {
    return ofSlots(TimeSlots.of(fromMillis), TimeSlots.firstFrom(toMillis));
  }
}
