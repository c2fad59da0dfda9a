package dev.turnbook.application.terminal;

import java.util.regex.Pattern;

/** Formats text for a terminal. */
public final class Terminal {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Terminal() {}

  /** Users' text on one line, with nothing in it that a terminal would obey. */
  public static String inert(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
