package dev.turnbook.query.figures.sums;

import dev.turnbook.query.figures.facts.Fact;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The scores of one name, added up.
 *
 * @param valued how many have a value
 * @param sum of the values. It is exact, so that taking a score away leaves no trace.
 */
public record ScoreSums(long count, long valued, BigDecimal sum, Map<String, Long> labels) {
  static ScoreSums of(Fact.Scored score, int sign) {
    Double value = score.value();
    String label = score.label();
    return new ScoreSums(
        sign,
        value == null ? 0 : sign,
        value == null ? BigDecimal.ZERO : BigDecimal.valueOf(sign * value),
        label == null ? Map.of() : Map.of(label, (long) sign));
  }

  /** Null when nothing is left, which makes {@link Map#merge} remove the entry. */
  @Nullable ScoreSums plus(ScoreSums other) {
    Map<String, Long> allLabels = new TreeMap<>(labels);
    other.labels.forEach(
        (label, more) -> allLabels.merge(label, more, (a, b) -> a + b == 0 ? null : a + b));
    var all =
        new ScoreSums(count + other.count, valued + other.valued, sum.add(other.sum), allLabels);
    return all.count == 0 && all.valued == 0 && all.sum.signum() == 0 && allLabels.isEmpty()
        ? null
        : all;
  }
}
