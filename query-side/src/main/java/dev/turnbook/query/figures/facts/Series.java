package dev.turnbook.query.figures.facts;

/** One group of a dimension, such as the turns that called the tool {@code refund}. */
public record Series(Dimension dimension, String key) {
  public static final Series TOTAL = new Series(Dimension.TOTAL, GroupKeys.NONE);

  public boolean includes(Fact fact) {
    return dimension.keysOf(fact).contains(key);
  }
}
