package dev.turnbook.query.paging;

import dev.turnbook.shared.failure.Refusal;

/** Reads a query parameter that is true or false. */
public final class Flags {
  private Flags() {}

  public static boolean parse(String name, String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw Refusal.invalid(
          "%s must be true or false, not %s".formatted(name, Refusal.quote(text)));
    }
    return Boolean.parseBoolean(text);
  }
}
