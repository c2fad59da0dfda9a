package dev.turnbook.command.masking;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A stretch of text to mask. The end is exclusive. */
record Finding(int start, int end, String label) {

  /** In order, with those that overlap joined under the first one's label. */
  static List<Finding> joined(List<Finding> findings) {
    findings.sort(
        Comparator.comparingInt(Finding::start).thenComparingInt(finding -> -finding.end));
    List<Finding> joined = new ArrayList<>();
    for (Finding next : findings) {
      Finding last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
      if (last != null && next.start < last.end) {
        joined.set(
            joined.size() - 1, new Finding(last.start, Math.max(last.end, next.end), last.label));
      } else {
        joined.add(next);
      }
    }
    return joined;
  }
}
