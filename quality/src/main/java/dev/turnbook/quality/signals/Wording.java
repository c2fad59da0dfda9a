package dev.turnbook.quality.signals;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A way to say something in English. Its pattern runs only on the start of a text, and only if that
 * has one of the cues, which are far cheaper to look for.
 */
final class Wording {
  private static final int MAX_CHARS = 4000;

  private final List<String> cues;
  private final Pattern pattern;

  /** Takes cues and alternative patterns in lower case. Every match must hold a cue. */
  Wording(List<String> cues, String... alternatives) {
    this.cues = cues;
    this.pattern = Pattern.compile("\\b(?:" + String.join("|", alternatives) + ")\\b");
  }

  /** A match in lower case, and what its sentence has before it. */
  record Phrase(String words, String lead) {}

  Optional<Phrase> in(String text) {
    String plain = plain(text);
    for (String cue : cues) {
      if (plain.contains(cue)) {
        Matcher match = pattern.matcher(plain);
        return match.find()
            ? Optional.of(new Phrase(match.group(), leadOf(plain, match.start())))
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

  private static String leadOf(String text, int end) {
    int start = end;
    while (start > 0 && ".!?\n".indexOf(text.charAt(start - 1)) < 0) {
      start--;
    }
    return text.substring(start, end);
  }
}
