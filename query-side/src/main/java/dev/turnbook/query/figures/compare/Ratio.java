package dev.turnbook.query.figures.compare;

/** What one conversation adds to a measure, such as 2 failed turns out of 7. */
record Ratio(double amount, double per) {
  static final Ratio NONE = new Ratio(0, 0);

  boolean isEmpty() {
    return amount == 0 && per == 0;
  }
}
