package dev.turnbook.query.figures.compare;

import java.util.List;
import java.util.Optional;

/** Both groups' samples of one measure. A conversation may be in both. */
final class SamplePair {

  /** With fewer conversations in a group, nothing can be said of its spread. */
  static final int MIN_CONVERSATIONS = 5;

  final Sample a = new Sample();
  final Sample b = new Sample();
  private final RatioProducts shared = new RatioProducts();
  private double least = Double.POSITIVE_INFINITY;
  private double greatest = Double.NEGATIVE_INFINITY;

  /** Adds one conversation. */
  void add(Ratio inA, Ratio inB) {
    a.add(inA);
    b.add(inB);
    shared.add(inA, inB);
    for (Ratio ratio : List.of(inA, inB)) {
      if (ratio.per() > 0) {
        least = Math.min(least, ratio.amount() / ratio.per());
        greatest = Math.max(greatest, ratio.amount() / ratio.per());
      }
    }
  }

  /** The mean of b less that of a. Not finite where a group has no mean. */
  double difference() {
    return b.mean() - a.mean();
  }

  /**
   * Joins the groups' own intervals into one for the difference, by Zou and Donner's MOVER, which
   * keeps their asymmetry. Empty where there are too few conversations.
   */
  Optional<Interval> interval(Scale scale) {
    if (Math.min(a.conversations(), b.conversations()) < MIN_CONVERSATIONS
        || !Double.isFinite(difference())) {
      return Optional.empty();
    }
    Interval ofA = intervalOf(a, b, scale);
    Interval ofB = intervalOf(b, a, scale);
    double down = joined(b.mean() - ofB.low(), ofA.high() - a.mean());
    double up = joined(ofB.high() - b.mean(), a.mean() - ofA.low());
    return Double.isFinite(down + up)
        ? Optional.of(new Interval(difference() - down, difference() + up))
        : Optional.empty();
  }

  /** A score's bounds are the values that were seen. If all are equal, it is taken for 0 to 1. */
  private Interval intervalOf(Sample sample, Sample other, Scale scale) {
    return switch (scale) {
      case RATE -> Interval.ofBounded(sample, 0, 1, true);
      case SCORE ->
          least < greatest
              ? Interval.ofBounded(sample, least, greatest, false)
              : Interval.ofBounded(sample, Math.min(0, least), Math.max(1, greatest), false);
      case MILLIS, DOLLARS, COUNT -> Interval.ofPositive(sample, other);
    };
  }

  private double joined(double first, double second) {
    return Math.sqrt(
        Math.max(0, first * first + second * second - 2 * correlation() * first * second));
  }

  /** Of the two means, through the conversations that are in both groups. */
  private double correlation() {
    double scale = Math.sqrt(a.squaredResiduals() * b.squaredResiduals());
    return scale == 0
        ? 0
        : Math.max(-1, Math.min(1, shared.ofResiduals(a.mean(), b.mean()) / scale));
  }
}
