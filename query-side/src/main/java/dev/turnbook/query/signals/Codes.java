package dev.turnbook.query.signals;

import java.util.function.IntConsumer;

/** Finds the words in a text that may be ids or codes, such as {@code PX-99813}. */
public final class Codes {
  private static final int MIN_LENGTH = 4;
  private static final int MAX_LENGTH = 80;

  /** Seven digits count, so that a phone number is the same without its area code. */
  private static final int KEY_MODULUS = 10_000_000;

  private static final String BETWEEN_GROUPS = " ().,-";

  private Codes() {}

  /**
   * A word with a digit.
   *
   * @param key a hash of 24 bits that the word's usual spellings share
   */
  public record Code(String text, int key) {}

  /** Takes a word of a text by its place. */
  interface WordReader {
    void read(int start, int end);
  }

  /** The words with a digit that are neither too short nor too long for a code. */
  static void forEachWord(String text, WordReader reader) {
    scan(
        text,
        (start, end) -> {
          if (hasLengthOfCode(start, end)) {
            reader.read(start, end);
          }
        });
  }

  /**
   * The keys of a text's words, and of those that are written in groups: "(415) 555 0132" also
   * gives 4155550132, and "UA 123" gives UA123.
   */
  static void forEachKey(String text, IntConsumer reader) {
    scan(text, new GroupJoiner(text, reader));
  }

  /** Where there are enough digits they alone count, since people drop a code's prefix. */
  static int key(String text, int start, int end) {
    int digits = 0;
    int ofDigits = 0;
    int ofAll = 0;
    for (int i = start; i < end; i++) {
      char each = text.charAt(i);
      if (isDigit(each)) {
        digits++;
        ofDigits = (10 * ofDigits + each - '0') % KEY_MODULUS;
      }
      if (isLetterOrDigit(each)) {
        ofAll = 31 * ofAll + Character.toLowerCase(each);
      }
    }
    return spread(digits >= MIN_LENGTH ? ofDigits : ofAll) >>> 8;
  }

  static int spread(int hash) {
    return Integer.rotateLeft(hash * 0xcc9e2d51, 15) * 0x1b873593;
  }

  static boolean isDigit(char each) {
    return each >= '0' && each <= '9';
  }

  private static final class GroupJoiner implements WordReader {
    private static final int MAX_PREFIX = 4;
    private static final int MAX_RUN = 40;

    private final String text;
    private final IntConsumer keys;
    private int runStart;
    private int lastEnd = -1;

    GroupJoiner(String text, IntConsumer keys) {
      this.text = text;
      this.keys = keys;
    }

    @Override
    public void read(int start, int end) {
      if (hasLengthOfCode(start, end) && !isIsoDate(start, end)) {
        keys.accept(key(text, start, end));
      }
      if (followsGroup(start) && end - runStart <= MAX_RUN) {
        accept(runStart, end);
      } else {
        runStart = start;
        int prefix = prefixBefore(start);
        if (prefix < start - 1 && end - start < MIN_LENGTH) {
          accept(prefix, end);
        }
      }
      lastEnd = end;
    }

    private void accept(int start, int end) {
      if (end - start > MIN_LENGTH + 1) {
        keys.accept(key(text, start, end));
      }
    }

    private boolean isIsoDate(int start, int end) {
      return end - start >= 10
          && text.charAt(start + 4) == '-'
          && text.charAt(start + 7) == '-'
          && (text.startsWith("19", start) || text.startsWith("20", start));
    }

    private boolean followsGroup(int start) {
      return lastEnd >= 0
          && start - lastEnd <= 2
          && BETWEEN_GROUPS.indexOf(text.charAt(lastEnd)) >= 0
          && BETWEEN_GROUPS.indexOf(text.charAt(start - 1)) >= 0;
    }

    /** Where the capitals begin that stand one space before a word. */
    private int prefixBefore(int start) {
      int at = start - 1;
      if (at < 0 || text.charAt(at) != ' ') {
        return start;
      }
      while (at > 0 && start - at <= MAX_PREFIX && Character.isUpperCase(text.charAt(at - 1))) {
        at--;
      }
      return at;
    }
  }

  private static void scan(String text, WordReader reader) {
    for (int at = 0; at < text.length(); at++) {
      if (isDigit(text.charAt(at))) {
        int start = at;
        while (start > 0 && continuesWord(text, start - 1)) {
          start--;
        }
        while (at < text.length() && continuesWord(text, at)) {
          at++;
        }
        reader.read(start, at);
      }
    }
  }

  private static boolean hasLengthOfCode(int start, int end) {
    return end - start >= MIN_LENGTH && end - start <= MAX_LENGTH;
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
}
