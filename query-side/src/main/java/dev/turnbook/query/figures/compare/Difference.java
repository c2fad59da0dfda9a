package dev.turnbook.query.figures.compare;

import com.fasterxml.jackson.annotation.JsonIgnore;
import org.jspecify.annotations.Nullable;

/**
 * How two groups differ in one measure.
 *
 * @param difference b less a
 * @param interval of the difference; absent where a group has too few conversations
 * @param summary the verdict as a sentence
 */
public record Difference(
    @JsonIgnore Measure measure,
    Value a,
    Value b,
    @Nullable Double difference,
    @Nullable Interval interval,
    Verdict verdict,
    String summary) {

  /** A group's mean, and the number of conversations that it rests on. */
  public record Value(@Nullable Double value, long conversations) {

    static Value of(Sample sample) {
      return new Value(finite(sample.mean()), sample.conversations());
    }
  }

  static Difference of(
      Measure measure, SamplePair samples, Comparison.Group a, Comparison.Group b) {
    Interval interval = samples.interval(measure.scale()).orElse(null);
    Verdict verdict = verdict(measure.scale(), samples, interval);
    if (measure.equals(Measure.COST) && hangsOnUnpricedCalls(verdict, a, b)) {
      verdict = Verdict.UNPRICED;
      interval = null;
    }
    return new Difference(
        measure,
        Value.of(samples.a),
        Value.of(samples.b),
        verdict == Verdict.UNPRICED ? null : finite(samples.difference()),
        interval,
        verdict,
        new VerdictWords(measure, a, b).of(verdict, samples, interval));
  }

  private static Verdict verdict(Scale scale, SamplePair samples, @Nullable Interval interval) {
    if (interval == null) {
      return Double.isFinite(samples.difference()) ? Verdict.UNCLEAR : Verdict.MISSING;
    }
    // Sums of equal values differ in their last bits, which is no difference.
    double noise = 1e-9 * Math.abs(samples.a.mean());
    if (interval.high() < -noise) {
      return Verdict.LOWER;
    }
    if (interval.low() > noise) {
      return Verdict.HIGHER;
    }
    return Math.max(-interval.low(), interval.high()) <= scale.negligibleBeside(samples.a.mean())
        ? Verdict.SIMILAR
        : Verdict.UNCLEAR;
  }

  /** Unpriced calls can only add to a cost, so the dearer group may have some. */
  private static boolean hangsOnUnpricedCalls(
      Verdict verdict, Comparison.Group a, Comparison.Group b) {
    return (a.unpricedCalls() > 0 && verdict != Verdict.LOWER)
        || (b.unpricedCalls() > 0 && verdict != Verdict.HIGHER);
  }

  private static @Nullable Double finite(double number) {
    return Double.isFinite(number) ? number : null;
  }
}
