package dev.turnbook.query.model;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a conversation's messages come from. */
public enum Source {
  TRACES,
  IMPORTED;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
