package dev.turnbook.query.signals;

import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds ids and codes in text, such as {@code PX-99813}. */
public final class Codes {
  private static final int MIN_KEY = 4;
  private static final int MAX_LENGTH = 80;
  private static final Pattern LOOKS_LIKE_CODE =
      Pattern.compile("\\d{6,}|(?=.*[A-Za-z])(?!\\d+[-_]?[a-z_-]+$).{5,}");
  private static final Pattern DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");

  private Codes() {}

  /**
   * A word with a digit.
   *
   * @param key a hash of 24 bits that the word's usual spellings share
   */
  public record Code(String text, int key) {
    /** Whether it is an id or a code, and not an amount, a date or a measure. */
    boolean namesSomething() {
      return LOOKS_LIKE_CODE.matcher(text).matches();
    }
  }

  public static void forEachIn(String text, Consumer<Code> reader) {
    for (int at = 0; at < text.length(); at++) {
      if (isDigit(text.charAt(at))) {
        int start = at;
        while (start > 0 && continuesWord(text, start - 1)) {
          start--;
        }
        while (at < text.length() && continuesWord(text, at)) {
          at++;
        }
        if (at - start >= MIN_KEY && at - start <= MAX_LENGTH) {
          String word = text.substring(start, at);
          if (!DATE.matcher(word).matches()) {
            reader.accept(new Code(word, key(word)));
          }
        }
      }
    }
  }

  static int spread(int hash) {
    return Integer.rotateLeft(hash * 0xcc9e2d51, 15) * 0x1b873593;
  }

  /** Where there are enough digits they alone count, since people drop a code's prefix. */
  private static int key(String word) {
    int digits = 0;
    int ofDigits = 0;
    int ofAll = 0;
    for (int i = 0; i < word.length(); i++) {
      char each = word.charAt(i);
      if (isDigit(each)) {
        digits++;
        ofDigits = 31 * ofDigits + each;
      }
      if (isLetterOrDigit(each)) {
        ofAll = 31 * ofAll + Character.toLowerCase(each);
      }
    }
    return spread(digits >= MIN_KEY ? ofDigits : ofAll) >>> 8;
  }

  private static boolean continuesWord(String text, int at) {
    char each = text.charAt(at);
    return isLetterOrDigit(each)
        || ((each == '-' || each == '_')
            && at > 0
            && at + 1 < text.length()
            && isLetterOrDigit(text.charAt(at - 1))
            && isLetterOrDigit(text.charAt(at + 1)));
  }

  private static boolean isLetterOrDigit(char each) {
    return isDigit(each) || (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z');
  }

  private static boolean isDigit(char each) {
    return each >= '0' && each <= '9';
  }
}
