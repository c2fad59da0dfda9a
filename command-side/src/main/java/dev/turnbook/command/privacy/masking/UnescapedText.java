package dev.turnbook.command.privacy.masking;

import java.util.HexFormat;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A text with its escapes undone, however often they were applied, and with ASCII digits, spaces
 * and hyphens. Searching this finds values in JSON that was cut off, in Python's notation and in
 * URLs.
 *
 * @param offsets where each character began in the original, or null when nothing differs
 */
record UnescapedText(String text, int @Nullable [] offsets) {
  private static final Map<String, Character> IN_URLS =
      Map.of("%40", '@', "%20", ' ', "%2B", '+', "%2b", '+');

  static UnescapedText of(String sent) {
    int first = 0;
    while (first < sent.length()
        && sent.charAt(first) != '\\'
        && sent.charAt(first) != '%'
        && plain(sent.charAt(first)) == sent.charAt(first)) {
      first++;
    }
    if (first == sent.length()) {
      return new UnescapedText(sent, null);
    }
    StringBuilder text = new StringBuilder(sent.length());
    int[] offsets = new int[sent.length() + 1];
    for (int at = 0; at < sent.length(); ) {
      offsets[text.length()] = at;
      at = read(sent, at, text);
    }
    offsets[text.length()] = sent.length();
    return new UnescapedText(text.toString(), offsets);
  }

  SensitiveRange inOriginal(SensitiveRange range) {
    return offsets == null
        ? range
        : new SensitiveRange(offsets[range.start()], offsets[range.end()], range.label());
  }

  /** Appends one character, and returns where the next begins. */
  private static int read(String sent, int start, StringBuilder text) {
    char c = sent.charAt(start);
    int end = start + 1;
    if (c == '%' && start + 3 <= sent.length()) {
      Character decoded = IN_URLS.get(sent.substring(start, start + 3));
      if (decoded != null) {
        c = decoded;
        end += 2;
      }
    } else if (c == '\\') {
      while (end < sent.length() && sent.charAt(end) == '\\') {
        end++;
      }
      int simple = end < sent.length() ? "nrt\"'/".indexOf(sent.charAt(end)) : -1;
      if (simple >= 0) {
        c = "\n\r\t\"'/".charAt(simple);
        end++;
      } else if (sent.startsWith("u", end)
          && end + 5 <= sent.length()
          && sent.substring(end + 1, end + 5).chars().allMatch(HexFormat::isHexDigit)) {
        c = (char) HexFormat.fromHexDigits(sent, end + 1, end + 5);
        end += 5;
      }
    }
    text.append(plain(c));
    return end;
  }

  private static char plain(char c) {
    if (c < 0x80) {
      return c;
    }
    return switch (Character.getType(c)) {
      case Character.DECIMAL_DIGIT_NUMBER -> Character.forDigit(Character.digit(c, 10), 10);
      case Character.SPACE_SEPARATOR -> ' ';
      case Character.DASH_PUNCTUATION -> c == '—' ? c : '-';
      default -> c;
    };
  }
}
