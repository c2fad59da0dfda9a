package dev.turnbook.query.figures.compare;

/**
 * What one conversation adds to a measure, such as 2 failed turns out of 7.
 *
 * @param observations less than {@code per} where a sampled score stands for several
 */
record Ratio(double amount, double per, double observations) {
  static final Ratio NONE = new Ratio(0, 0);

  Ratio(double amount, double per) {
    this(amount, per, per);
  }

  boolean isEmpty() {
    return amount == 0 && per == 0;
  }
}
