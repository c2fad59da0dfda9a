package dev.turnbook.query.figures.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What a comparison says of group b, beside group a. */
public enum Verdict {
  LOWER,
  HIGHER,
  /** Any difference is negligible. */
  SIMILAR,
  /** The sample is too small to tell. */
  UNCLEAR,
  /** Calls without a price could turn the difference in cost around. */
  UNPRICED,
  /** A group has no value. */
  MISSING;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
