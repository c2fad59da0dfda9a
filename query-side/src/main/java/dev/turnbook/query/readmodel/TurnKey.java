package dev.turnbook.query.readmodel;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;

/** A turn's place in its chat: by start, then trace, then place in that trace. */
public record TurnKey(long startNanos, String traceId, int position)
    implements Comparable<TurnKey> {
  public static final TurnKey FIRST = new TurnKey(Long.MIN_VALUE, "", 0);
  public static final TurnKey END = new TurnKey(Long.MAX_VALUE, "", 0);

  private static final Comparator<TurnKey> ORDER =
      Comparator.comparingLong(TurnKey::startNanos)
          .thenComparing(TurnKey::traceId)
          .thenComparingInt(TurnKey::position);

  public static TurnKey of(Instant start, String traceId, int position) {
    return new TurnKey(ChronoUnit.NANOS.between(Instant.EPOCH, start), traceId, position);
  }

  @Override
  public int compareTo(TurnKey other) {
    return ORDER.compare(this, other);
  }
}
