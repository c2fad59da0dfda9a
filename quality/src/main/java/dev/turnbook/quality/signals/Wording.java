package dev.turnbook.quality.signals;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A way to say something in English. Its pattern runs only on the start of a text, and only if that
 * has one of the cues, which are far cheaper to look for.
 */
final class Wording {
  private static final int MAX_CHARS = 4000;
  private static final Pattern REST_OF_CLAUSE =
      Pattern.compile("( [^\\s!?]{0,30}[\\p{L}\\d]){1,8}");

  private final List<String> cues;
  private final Pattern pattern;

  /** Takes cues and alternative patterns in lower case. Every match must hold a cue. */
  Wording(List<String> cues, String... alternatives) {
    this.cues = cues;
    this.pattern = Pattern.compile("\\b(?:" + String.join("|", alternatives) + ")\\b");
  }

  /**
   * A match.
   *
   * @param quote as it was written, with the rest of its clause
   * @param lead what its sentence has before it, in lower case
   */
  record Phrase(String quote, String lead) {}

  Optional<Phrase> in(String text) {
    String plain = plain(text);
    for (String cue : cues) {
      if (plain.contains(cue)) {
        Matcher match = pattern.matcher(plain);
        return match.find()
            ? Optional.of(new Phrase(quoteOf(text, plain, match), leadOf(plain, match.start())))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The start of a text, in lower case and with straight apostrophes. */
  static String plain(String text) {
    return text.substring(0, Math.min(text.length(), MAX_CHARS))
        .replace('’', '\'')
        .toLowerCase(Locale.ROOT);
  }

  /** Lower case can change a text's length, as with İ, and the match's place is then unknown. */
  private static String quoteOf(String text, String plain, MatchResult match) {
    if (plain.length() != Math.min(text.length(), MAX_CHARS)) {
      return match.group();
    }
    Matcher rest = REST_OF_CLAUSE.matcher(plain).region(match.end(), plain.length());
    return text.substring(match.start(), rest.lookingAt() ? rest.end() : match.end());
  }

  private static String leadOf(String text, int end) {
    int start = end;
    while (start > 0 && ".!?\n".indexOf(text.charAt(start - 1)) < 0) {
      start--;
    }
    return text.substring(start, end);
  }
}
