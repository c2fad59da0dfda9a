package dev.turnbook.query.readmodel;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a conversation's messages come from. */
public enum MessageSource {
  TRACES,
  IMPORTED;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
