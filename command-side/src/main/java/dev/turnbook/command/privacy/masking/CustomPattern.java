package dev.turnbook.command.privacy.masking;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.turnbook.command.http.body.UserRegex;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;

/** A workspace's own regular expression. It runs on RE2/J, which does not backtrack. */
final class CustomPattern {
  static final String NAME = "[a-z][a-z_-]{0,31}";

  private static final int MAX_READS_PER_CHARACTER = 32;

  private final String name;
  private final Pattern pattern;

  /** Compiles the rule, or throws a refusal that names the field. */
  CustomPattern(String field, MaskingRules.Named rule) {
    if (!rule.name().matches(NAME)) {
      throw Refusal.invalid(
          field
              + ".name must be up to 32 lower-case letters, hyphens and underscores, and begin with a letter");
    }
    name = rule.name();
    pattern = UserRegex.compile(field + ".regex", rule.regex());
    if (pattern.matches("")) {
      throw Refusal.invalid(field + ".regex must not match empty text");
    }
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
