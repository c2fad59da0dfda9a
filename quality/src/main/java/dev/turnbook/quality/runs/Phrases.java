package dev.turnbook.quality.runs;

import com.google.common.base.CharMatcher;
import dev.turnbook.query.figures.facts.GroupKeys;
import java.text.Normalizer;
import java.util.Locale;

/** Compares texts without regard to letter case, white space or the form of a character. */
final class Phrases {
  private static final int EXCERPT_CHARS = 200;

  private Phrases() {}

  static boolean contains(String text, String phrase) {
    return folded(text).contains(folded(phrase));
  }

  /**
   * An app may add to a model's words or trim them, so it is enough that one is most of the other.
   */
  static boolean areAlike(String one, String other) {
    String first = folded(one);
    String second = folded(other);
    String longer = first.length() > second.length() ? first : second;
    String shorter = first.length() > second.length() ? second : first;
    return 2 * shorter.length() > longer.length() && longer.contains(shorter);
  }

  /** The start of a text, on one line and in quotes. */
  static String excerpt(String text) {
    return '"'
        + GroupKeys.shortened(
            CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), EXCERPT_CHARS)
        + '"';
  }

  private static String folded(String text) {
    String plain =
        Normalizer.normalize(text, Normalizer.Form.NFKC)
            .replace('’', '\'')
            .toLowerCase(Locale.ROOT);
    return CharMatcher.whitespace().trimAndCollapseFrom(plain, ' ');
  }
}
