package dev.turnbook.query.conversation.search;

import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Cuts text into words, folded so that letter case and Unicode form make no difference. */
final class Words {
  /** Scripts that put no spaces between words, or glue particles to them. */
  private static final Set<Character.UnicodeScript> UNSPACED =
      EnumSet.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HIRAGANA,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HANGUL,
          Character.UnicodeScript.THAI,
          Character.UnicodeScript.LAO,
          Character.UnicodeScript.KHMER,
          Character.UnicodeScript.MYANMAR);

  private static final int FIRST_UNSPACED = 0x0E00;

  /** The bit that ASCII's small letters have, and its digits too. */
  private static final int LOWER_CASE = 0x20;

  private final String text;
  private final char[] chars;
  private char[] word = new char[32];
  private int length;
  private int start;
  private int end;
  private boolean unspaced;

  Words(String text) {
    this.text = text;
    this.chars = text.toCharArray();
  }

  /** Moves to the next word, and says whether there is one. */
  boolean next() {
    start = end;
    while (start < chars.length && chars[start] < 0x80 && !isPlain(chars[start])) {
      start++;
    }
    end = start;
    while (end < chars.length && isPlain(chars[end])) {
      end++;
    }
    if (end < chars.length && chars[end] >= 0x80) {
      return nextOfAnyScript();
    }
    length = end - start;
    unspaced = false;
    if (length > word.length) {
      word = new char[length];
    }
    for (int i = 0; i < length; i++) {
      word[i] = (char) (chars[start + i] | LOWER_CASE);
    }
    return length > 0;
  }

  private boolean nextOfAnyScript() {
    while (start < text.length() && !Character.isLetterOrDigit(text.codePointAt(start))) {
      start += Character.charCount(text.codePointAt(start));
    }
    end = start;
    if (start == text.length()) {
      return false;
    }
    unspaced = isUnspaced(text.codePointAt(start));
    do {
      end += Character.charCount(text.codePointAt(end));
    } while (end < text.length() && continuesWord(text.codePointAt(end)));
    word = fold(text.substring(start, end)).toCharArray();
    length = word.length;
    return true;
  }

  private static boolean isPlain(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  }

  String word() {
    return new String(word, 0, length);
  }

  /** The word is their first {@link #length}, until the next move. */
  char[] letters() {
    return word;
  }

  int length() {
    return length;
  }

  int start() {
    return start;
  }

  int end() {
    return end;
  }

  /** Whether the word is one character of a script without spaces. */
  boolean unspaced() {
    return unspaced;
  }

  private boolean continuesWord(int letter) {
    if (letter >= 0x80 && isMark(letter)) {
      return true;
    }
    return !unspaced && Character.isLetterOrDigit(letter) && !isUnspaced(letter);
  }

  /** Down, up and down again, so that ẞ, ß and SS meet. The last step drops the dot of İ. */
  private static String fold(String word) {
    return Normalizer.normalize(word, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .toUpperCase(Locale.ROOT)
        .toLowerCase(Locale.ROOT)
        .replace("i\u0307", "i");
  }

  private static boolean isUnspaced(int letter) {
    boolean longVowel = letter == 0x30FC || letter == 0xFF70;
    return letter >= FIRST_UNSPACED
        && (longVowel || UNSPACED.contains(Character.UnicodeScript.of(letter)));
  }

  /** What belongs to the letter before it. */
  private static boolean isMark(int letter) {
    int type = Character.getType(letter);
    boolean variationSelector = (letter >= 0xFE00 && letter <= 0xFE0F) || letter >= 0xE0100;
    boolean halfWidthVoicing = letter == 0xFF9E || letter == 0xFF9F;
    boolean hangulVowelOrFinal = letter >= 0x1160 && letter <= 0x11FF;
    return halfWidthVoicing
        || hangulVowelOrFinal
        || (!variationSelector
            && (type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK));
  }
}
