package dev.turnbook.query.figures.compare;

import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;

/** A 95% confidence interval. */
public record Interval(double low, double high) {

  private static final double UPPER_QUANTILE = 0.975;
  private static final double Z =
      NormalDistribution.of(0, 1).inverseCumulativeProbability(UPPER_QUANTILE);

  /**
   * Wilson's interval for a mean between two bounds, with the sample size that its variance is
   * worth. A few rare outcomes say little about how they cluster, so the variance is drawn towards
   * the worst case, in which each conversation lies wholly at one bound. That case weighs as much
   * as one rare outcome, and decides alone where none was seen.
   *
   * @param yesOrNo whether each outcome lies at a bound; the variance is then at least binomial
   */
  static Interval ofBounded(Sample sample, double least, double greatest, boolean yesOrNo) {
    double width = greatest - least;
    double share = Math.max(0, Math.min(1, (sample.mean() - least) / width));
    double spread = share * (1 - share);
    double size = sample.effectiveSize();
    if (spread > 0) {
      double worst = spread / size;
      double independent = spread / sample.observations();
      double seen =
          Math.min(worst, Math.max(sample.variance() / (width * width), yesOrNo ? independent : 0));
      double rareOutcomes = Math.min(share, 1 - share) * spread / Math.max(seen, independent);
      size = spread * (rareOutcomes + 1) / (rareOutcomes * seen + worst);
    }
    double pull = Z * Z / size;
    double centre = (share + pull / 2) / (1 + pull);
    double margin = Z * Math.sqrt((spread + pull / 4) / size) / (1 + pull);
    return new Interval(least + width * (centre - margin), least + width * (centre + margin));
  }

  /**
   * Student's interval on the log scale, since times and tokens have a long tail. A small sample
   * often misses that tail, so its relative spread counts as at least that of both groups together.
   */
  static Interval ofPositive(Sample sample, Sample other) {
    double together =
        (relativeSpread(sample) * sample.degreesOfFreedom()
                + relativeSpread(other) * other.degreesOfFreedom())
            / (sample.degreesOfFreedom() + other.degreesOfFreedom());
    double error = Math.sqrt(Math.max(relativeSpread(sample), together) / sample.effectiveSize());
    double t =
        TDistribution.of(sample.degreesOfFreedom()).inverseCumulativeProbability(UPPER_QUANTILE);
    double factor = Math.exp(t * error);
    return new Interval(sample.mean() / factor, sample.mean() * factor);
  }

  /** The squared coefficient of variation of one conversation. */
  private static double relativeSpread(Sample sample) {
    double mean = sample.mean();
    return mean == 0 ? 0 : sample.variance() * sample.effectiveSize() / (mean * mean);
  }
}
