package dev.turnbook.query.figures.sums;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.turnbook.query.figures.facts.Fact;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The scores of one name, added up. All sums are exact, so that taking a score away leaves no
 * trace.
 *
 * @param valued how many have a value
 * @param sum of the values
 * @param passedOver absent unless a judge sampled
 */
public record ScoreSums(
    long count,
    long valued,
    BigDecimal sum,
    Map<String, Long> labels,
    @Nullable PassedOver passedOver) {

  /**
   * The same sums, as estimated for the chats that judges did not sample. A verdict that had the
   * chance p stands for 1/p chats: its own, and 1/p - 1 here.
   */
  public record PassedOver(
      BigDecimal count, BigDecimal valued, BigDecimal sum, Map<String, BigDecimal> labels) {
    private static final PassedOver NONE =
        new PassedOver(BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO, Map.of());

    private @Nullable PassedOver plus(PassedOver other) {
      Map<String, BigDecimal> allLabels = new TreeMap<>(labels);
      other.labels.forEach(
          (label, more) ->
              allLabels.merge(label, more, (a, b) -> a.add(b).signum() == 0 ? null : a.add(b)));
      var all =
          new PassedOver(
              count.add(other.count), valued.add(other.valued), sum.add(other.sum), allLabels);
      return (all.count.signum() == 0
              && all.valued.signum() == 0
              && all.sum.signum() == 0
              && allLabels.isEmpty())
          ? null
          : all;
    }
  }

  static ScoreSums of(Fact.Scored score, int sign) {
    ScoreSums own = unweighted(score, sign);
    if (score.probability() >= 1 || score.probability() <= 0) {
      return own;
    }
    BigDecimal others =
        BigDecimal.ONE
            .divide(BigDecimal.valueOf(score.probability()), MathContext.DECIMAL32)
            .subtract(BigDecimal.ONE);
    LongFunction<BigDecimal> times = number -> others.multiply(BigDecimal.valueOf(number));
    return new ScoreSums(
        own.count,
        own.valued,
        own.sum,
        own.labels,
        others.signum() == 0
            ? null
            : new PassedOver(
                times.apply(own.count),
                times.apply(own.valued),
                others.multiply(own.sum),
                Maps.toMap(own.labels.keySet(), label -> times.apply(sign))));
  }

  static ScoreSums unweighted(Fact.Scored score, int sign) {
    Double value = score.value();
    String label = score.label();
    return new ScoreSums(
        sign,
        value == null ? 0 : sign,
        value == null ? BigDecimal.ZERO : BigDecimal.valueOf(sign * value),
        label == null ? Map.of() : Map.of(label, (long) sign),
        null);
  }

  public BigDecimal weightedSum() {
    return sum.add(estimated().sum);
  }

  public BigDecimal weightOfValued() {
    return BigDecimal.valueOf(valued).add(estimated().valued);
  }

  /** Needs a score with a value. */
  double mean() {
    return weightedSum().divide(weightOfValued(), MathContext.DECIMAL128).doubleValue();
  }

  double shareOf(String label) {
    return (labels.getOrDefault(label, 0L)
            + estimated().labels.getOrDefault(label, BigDecimal.ZERO).doubleValue())
        / (count + estimated().count.doubleValue());
  }

  /** Null when nothing is left, which makes {@link Map#merge} remove the entry. */
  @Nullable ScoreSums plus(ScoreSums other) {
    Map<String, Long> allLabels = new TreeMap<>(labels);
    other.labels.forEach(
        (label, more) -> allLabels.merge(label, more, (a, b) -> a + b == 0 ? null : a + b));
    var all =
        new ScoreSums(
            count + other.count,
            valued + other.valued,
            sum.add(other.sum),
            allLabels,
            other.passedOver == null ? passedOver : estimated().plus(other.passedOver));
    return (all.count == 0
            && all.valued == 0
            && all.sum.signum() == 0
            && allLabels.isEmpty()
            && all.passedOver == null)
        ? null
        : all;
  }

  private PassedOver estimated() {
    return requireNonNullElse(passedOver, PassedOver.NONE);
  }
}
