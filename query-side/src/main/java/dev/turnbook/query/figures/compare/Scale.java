package dev.turnbook.query.figures.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** The kind of a measure's values, which decides their interval and how they are written. */
public enum Scale {
  RATE,
  SCORE,
  MILLIS,
  DOLLARS,
  COUNT;

  private static final MathContext VALUE_DIGITS = new MathContext(3);
  private static final MathContext GAP_DIGITS = new MathContext(2);

  public String format(double value) {
    return switch (this) {
      case RATE -> rounded(100 * value) + "%";
      case MILLIS -> value < 1000 ? rounded(value) + " ms" : rounded(value / 1000) + " s";
      case DOLLARS -> "$" + rounded(value);
      case SCORE, COUNT -> rounded(value);
    };
  }

  /** The size of a difference, without its sign. */
  public String formatGap(double difference) {
    double gap = BigDecimal.valueOf(Math.abs(difference)).round(GAP_DIGITS).doubleValue();
    return this == RATE ? rounded(100 * gap) + (gap == 0.01 ? " point" : " points") : format(gap);
  }

  public String formatSigned(double difference) {
    return (difference < 0 ? "−" : difference > 0 ? "+" : "") + formatGap(difference);
  }

  /** The greatest difference that counts as none: a point of a rate, or else 5% of the value. */
  double negligibleBeside(double value) {
    return this == RATE ? 0.01 : 0.05 * Math.abs(value);
  }

  private static String rounded(double value) {
    BigDecimal digits = BigDecimal.valueOf(value).round(VALUE_DIGITS).stripTrailingZeros();
    return Math.abs(digits.scale()) > 12
        ? digits.toString()
        : String.format(Locale.ENGLISH, "%,." + Math.max(0, digits.scale()) + "f", digits);
  }
}
