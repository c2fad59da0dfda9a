package dev.turnbook.shared.message;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Who a message is from. */
public enum Role {
  USER,
  ASSISTANT,
  TOOL;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Finds a role by its label, in any letter case. */
  public static Optional<Role> named(String label) {
    return Arrays.stream(values()).filter(role -> role.name().equalsIgnoreCase(label)).findFirst();
  }
}
