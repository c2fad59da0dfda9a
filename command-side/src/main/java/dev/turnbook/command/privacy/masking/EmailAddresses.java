package dev.turnbook.command.privacy.masking;

import java.util.List;

/**
 * Finds email addresses by reading outward from each {@code @}. Reading stops at the next one, so
 * no text is read more than twice.
 */
final class EmailAddresses {
  /** From Thai on come the scripts that put no space between an address and the words around it. */
  private static final char FIRST_UNSPACED = 0x0E00;

  private EmailAddresses() {}

  static void find(String text, List<SensitiveRange> found) {
    for (int sign = text.indexOf('@'); sign >= 0; sign = text.indexOf('@', sign + 1)) {
      int start = sign;
      while (start > 0
          && (isInWord(text, start - 1) || "._%+-'".indexOf(text.charAt(start - 1)) >= 0)) {
        start--;
      }
      while (text.charAt(start) == '.' || text.charAt(start) == '\'') {
        start++;
      }
      int end = endOfDomain(text, sign + 1);
      if (start < sign && end > 0) {
        found.add(new SensitiveRange(start, end, SensitiveKind.EMAIL.label()));
      }
    }
  }

  /** The end of the last label that could be a top-level domain, or -1. */
  private static int endOfDomain(String text, int start) {
    int end = -1;
    int at = start;
    while (isInWord(text, at)) {
      int label = at;
      while (isInWord(text, at)
          || (text.startsWith("-", at)
              && (isInWord(text, at + 1) || text.startsWith("-", at + 1)))) {
        at++;
      }
      if (label > start && at - label >= 2 && Character.isLetter(text.charAt(label))) {
        end = at;
      }
      if (!text.startsWith(".", at)) {
        break;
      }
      at++;
    }
    return end;
  }

  private static boolean isInWord(String text, int at) {
    if (at >= text.length()) {
      return false;
    }
    char c = text.charAt(at);
    return Character.getType(c) == Character.NON_SPACING_MARK
        || (Character.isLetterOrDigit(c)
            && (c < FIRST_UNSPACED
                || Character.UnicodeScript.of(c) == Character.UnicodeScript.LATIN));
  }
}
