package dev.turnbook.command.privacy.masking;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stretch of text to mask. The end is exclusive. */
record SensitiveRange(int start, int end, String label) {

  /** Sorts the ranges, and joins overlapping ones under the first one's label. */
  static List<SensitiveRange> joined(List<SensitiveRange> ranges) {
    ranges.sort(
        Comparator.comparingInt(SensitiveRange::start).thenComparingInt(range -> -range.end));
    List<SensitiveRange> joined = new ArrayList<>();
    for (SensitiveRange next : ranges) {
      SensitiveRange last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && next.start < last.end) {
        joined.set(
            joined.size() - 1,
            new SensitiveRange(last.start, Math.max(last.end, next.end), last.label));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }
}
