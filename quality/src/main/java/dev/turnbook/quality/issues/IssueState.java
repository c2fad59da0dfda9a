package dev.turnbook.quality.issues;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where an issue stands, in the order in which lists show them. The names are a stored format. */
public enum IssueState {
  /** Resolved, and has occurred since. It is worked out on reading, and never stored. */
  REGRESSED,
  OPEN,
  ACKNOWLEDGED,
  RESOLVED,
  IGNORED;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
