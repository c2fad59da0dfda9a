package dev.turnbook.shared.json;

import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * One value in an import's metadata.
 *
 * @param path the keys that lead to it, joined by dots; an array's items all have the array's path
 * @param text the value as it was spelled
 */
public record MetadataValue(String path, String text, boolean isNumber) {
  /** JSON's grammar for numbers, limited to what a BigDecimal can hold. */
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9]\\d{0,999})(\\.\\d{1,1000})?([eE][-+]?\\d{1,9})?");

  public static boolean readsAsNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  /** One spelling for equal numbers, such as 0, 0.0 and -0e3. Other text stays as it is. */
  public static String canonical(String text) {
    return readsAsNumber(text) ? new BigDecimal(text).stripTrailingZeros().toString() : text;
  }

  /**
   * Whether this value matches a filter. Numbers match in any spelling, but the strings "1.1" and
   * "1.10" differ.
   */
  public boolean is(String wantedPath, String wanted) {
    return path.equals(wantedPath)
        && (isNumber ? canonical(text).equals(canonical(wanted)) : text.equals(wanted));
  }
}
