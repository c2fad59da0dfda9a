package dev.turnbook.quality.issues;

import java.util.Arrays;

/** Counts distinct numbers exactly, in 8 to 32 bytes for each. */
final class DistinctCount {
  private long[] values = new long[4];
  private int size;

  void add(long value) {
    if (size == values.length && count() > values.length / 2) {
      values = Arrays.copyOf(values, values.length * 2);
    }
    values[size++] = value;
  }

  /** Also drops the repeats. */
  int count() {
    Arrays.sort(values, 0, size);
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (kept == 0 || values[i] != values[kept - 1]) {
        values[kept++] = values[i];
      }
    }
    size = kept;
    return size;
  }
}
