package dev.turnbook.query.figures.sums;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;

/** A count for each of some numbers. Counts may be negative, and one of zero takes no room. */
public final class Counts {
  private static final long[] EMPTY = {};

  /** A number and its count by turns, in the order of the numbers. */
  private long[] pairs;

  public Counts() {
    this(EMPTY);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  Counts(long[] pairs) {
    this.pairs = pairs;
  }

  @JsonValue
  long[] pairs() {
    return pairs;
  }

  public void add(long number, long count) {
    int at = 0;
    while (at < pairs.length && pairs[at] < number) {
      at += 2;
    }
    if (at < pairs.length && pairs[at] == number && pairs[at + 1] != -count) {
      pairs[at + 1] += count;
    } else {
      merge(new long[] {number, count});
    }
  }

  public void addAll(Counts other) {
    if (!other.isEmpty()) {
      merge(other.pairs);
    }
  }

  public boolean isEmpty() {
    return pairs.length == 0;
  }

  public long total() {
    return totalBelow(Long.MAX_VALUE);
  }

  /** The counts of the numbers below this one, added up. */
  public long totalBelow(long number) {
    long total = 0;
    for (int i = 0; i < pairs.length && pairs[i] < number; i += 2) {
      total += pairs[i + 1];
    }
    return total;
  }

  /** With each number written out as often as it is counted: the one at this place, from 1. */
  public long atRank(long rank) {
    int i = 0;
    for (long seen = pairs[1]; seen < rank && i + 2 < pairs.length; seen += pairs[i + 1]) {
      i += 2;
    }
    return pairs[i];
  }

  void dropFrom(long number) {
    int end = 0;
    while (end < pairs.length && pairs[end] < number) {
      end += 2;
    }
    pairs = Arrays.copyOf(pairs, end);
  }

  private void merge(long[] others) {
    long[] merged = new long[pairs.length + others.length];
    int size = 0;
    for (int i = 0, j = 0; i < pairs.length || j < others.length; ) {
      int order =
          i == pairs.length ? 1 : j == others.length ? -1 : Long.compare(pairs[i], others[j]);
      merged[size] = order <= 0 ? pairs[i] : others[j];
      merged[size + 1] = (order <= 0 ? pairs[i + 1] : 0) + (order >= 0 ? others[j + 1] : 0);
      size += merged[size + 1] == 0 ? 0 : 2;
      i += order <= 0 ? 2 : 0;
      j += order >= 0 ? 2 : 0;
    }
    pairs = size == merged.length ? merged : Arrays.copyOf(merged, size);
  }
}
