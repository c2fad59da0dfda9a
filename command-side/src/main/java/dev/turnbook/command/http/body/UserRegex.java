package dev.turnbook.command.http.body;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.turnbook.shared.failure.Refusal;
import java.util.regex.MatchResult;

/** Compiles users' regular expressions to a bounded size, for RE2/J, which does not backtrack. */
public final class UserRegex {
  private static final int MAX_LENGTH = 500;
  private static final int MAX_SIZE = 2000;
  private static final java.util.regex.Pattern REPEAT =
      java.util.regex.Pattern.compile("(\\)|\\\\E)?\\{(?:\\d*,)?(\\d{1,9}),?}");

  private UserRegex() {}

  /** Compiles the expression, or throws a refusal that names the field. */
  public static Pattern compile(String field, String regex) {
    if (regex.length() > MAX_LENGTH) {
      throw Refusal.invalid("%s is longer than %d characters".formatted(field, MAX_LENGTH));
    }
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
}
