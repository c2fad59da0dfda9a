package dev.turnbook.query.figures.compare;

/** One group's conversations for one measure, in constant memory. */
final class Sample {

  private final RatioProducts squares = new RatioProducts();
  private long conversations;
  private double amount;
  private double weight;
  private double observations;

  void add(Ratio ratio) {
    if (!ratio.isEmpty()) {
      conversations++;
      amount += ratio.amount();
      weight += ratio.per();
      observations += ratio.observations();
      squares.add(ratio, ratio);
    }
  }

  long conversations() {
    return conversations;
  }

  /** The number of turns, calls or scores that the mean is taken over. */
  double observations() {
    return observations;
  }

  /** Not finite where there is nothing to divide by. */
  double mean() {
    return amount / weight;
  }

  /** Kish's effective size: as many conversations of equal length would tell as much. */
  double effectiveSize() {
    return weight * weight / squares.ofWeights();
  }

  double degreesOfFreedom() {
    return Math.max(1, effectiveSize() - 1);
  }

  double squaredResiduals() {
    return Math.max(0, squares.ofResiduals(mean(), mean()));
  }

  /** The variance of the mean, as of a ratio estimator in a cluster sample. */
  double variance() {
    return squaredResiduals() / (weight * weight) * effectiveSize() / degreesOfFreedom();
  }
}
