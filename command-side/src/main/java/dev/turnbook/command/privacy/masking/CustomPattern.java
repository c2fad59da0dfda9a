package dev.turnbook.command.privacy.masking;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.regex.MatchResult;

/** A workspace's own regular expression. It runs on RE2/J, which does not backtrack. */
final class CustomPattern {
  static final String NAME = "[a-z][a-z_-]{0,31}";

  private static final int MAX_LENGTH = 500;
  private static final int MAX_SIZE = 2000;
  private static final int MAX_READS_PER_CHARACTER = 32;
  private static final java.util.regex.Pattern REPEAT =
      java.util.regex.Pattern.compile("(\\)|\\\\E)?\\{(?:\\d*,)?(\\d{1,9}),?}");

  private final String name;
  private final Pattern pattern;

  /** Compiles the rule, or throws a refusal that names the field. */
  CustomPattern(String field, MaskingRules.Named rule) {
    if (!rule.name().matches(NAME)) {
      throw Refusal.invalid(
          field
              + ".name must be up to 32 lower-case letters, hyphens and underscores, and begin with a letter");
    }
    if (rule.regex().length() > MAX_LENGTH) {
      throw Refusal.invalid("%s.regex is longer than %d characters".formatted(field, MAX_LENGTH));
    }
    name = rule.name();
    pattern = compile(field + ".regex", rule.regex());
  }

  /**
   * Adds the matches. One search is linear, but a pattern such as {@code a.*z|a} reads to the end
   * of the text for every match. Once the text has been read too often, all the rest of it is
   * masked.
   */
  void find(String text, List<SensitiveRange> found) {
    Metered metered = new Metered(text);
    Matcher matcher = pattern.matcher(metered);
    while (matcher.find()) {
      if (metered.reads > MAX_READS_PER_CHARACTER * (text.length() + 1000L)) {
        found.add(new SensitiveRange(matcher.start(), text.length(), name));
        return;
      }
      if (matcher.end() > matcher.start()) {
        found.add(new SensitiveRange(matcher.start(), matcher.end(), name));
      }
    }
  }

  private static Pattern compile(String field, String regex) {
    Refusal tooLarge =
        Refusal.invalid(field + " is too large once its counted repeats are written out");
    if (repeats(regex) > MAX_SIZE) {
      throw tooLarge;
    }
    Pattern pattern;
    try {
      pattern = Pattern.compile(regex);
    } catch (PatternSyntaxException e) {
      throw Refusal.invalid("%s is not in RE2 syntax: %s".formatted(field, e.getDescription()));
    }
    if (pattern.programSize() > MAX_SIZE) {
      throw tooLarge;
    }
    if (pattern.matches("")) {
      throw Refusal.invalid(field + " must not match empty text");
    }
    return pattern;
  }

  /**
   * An upper bound on how far counted repeats such as {@code (a{100}){100}} expand. It is checked
   * first, because RE2/J would run out of memory while compiling them.
   */
  private static double repeats(String regex) {
    double ofGroups = 1;
    double ofOthers = 1;
    for (MatchResult repeat : REPEAT.matcher(regex).results().toList()) {
      int count = Math.max(1, Integer.parseInt(repeat.group(2)));
      if (repeat.group(1) == null) {
        ofOthers = Math.max(ofOthers, count);
      } else {
        ofGroups *= count;
      }
    }
    return ofGroups * ofOthers;
  }

  private static final class Metered implements CharSequence {
    private final String text;
    private long reads;

    Metered(String text) {
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      reads++;
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
