package dev.turnbook.query.parameters;

/** Reads a query parameter that is true or false. */
public final class Flags {
  private Flags() {}

  public static boolean parse(String name, String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw RawParameters.refusal(name, "true or false", text);
    }
    return Boolean.parseBoolean(text);
  }
}
