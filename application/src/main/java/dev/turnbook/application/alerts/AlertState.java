package dev.turnbook.application.alerts;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What the last look at a rule found. */
public enum AlertState {
  /** The rule has not been looked at yet. */
  NEW,
  OK,
  /** The window has nothing to measure, or too few turns. */
  NO_DATA,
  FIRING;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
