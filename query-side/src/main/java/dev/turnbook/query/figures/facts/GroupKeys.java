package dev.turnbook.query.figures.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.payload.Sha256;
import org.jspecify.annotations.Nullable;

/** Keeps the names that figures are grouped by short. */
public final class GroupKeys {
  /** The key of whatever has no value. The API shows it as null. */
  public static final String NONE = "";

  private static final int MAX_LENGTH = 200;

  private GroupKeys() {}

  /** A name as the key of its group. A digest keeps long names apart that begin alike. */
  public static String of(@Nullable String name) {
    if (name == null) {
      return NONE;
    }
    String start = shortened(name);
    return start.equals(name) ? name : start + Sha256.hex(name.getBytes(UTF_8)).substring(0, 8);
  }

  /** The start of a long text. */
  public static String shortened(String text) {
    return shortened(text, MAX_LENGTH);
  }

  public static String shortened(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length)) + "…";
  }
}
