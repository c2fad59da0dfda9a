package dev.turnbook.query.figures.compare;

/** Sums of products of two ratios, from which their covariance follows without a second pass. */
final class RatioProducts {

  private double amountByAmount;
  private double amountByPer;
  private double perByAmount;
  private double perByPer;

  void add(Ratio first, Ratio second) {
    amountByAmount += first.amount() * second.amount();
    amountByPer += first.amount() * second.per();
    perByAmount += first.per() * second.amount();
    perByPer += first.per() * second.per();
  }

  /** The sum of the products of residuals, where a residual is {@code amount - mean * per}. */
  double ofResiduals(double firstMean, double secondMean) {
    return amountByAmount
        - secondMean * amountByPer
        - firstMean * perByAmount
        + firstMean * secondMean * perByPer;
  }

  double ofWeights() {
    return perByPer;
  }
}
