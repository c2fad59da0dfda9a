package dev.turnbook.application.access.keys;

import dev.turnbook.shared.failure.Refusal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The name of a key, a workspace or an alert rule. It has no invisible characters, so people can
 * tell two apart.
 */
public record DisplayName(String text) {
  private static final int MAX_LENGTH = 100;
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Cs}\\p{Zl}\\p{Zp}]");
  private static final Pattern PADDED = Pattern.compile("^\\p{Z}|\\p{Z}$");

  public DisplayName {
    if (text.isEmpty() || text.codePointCount(0, text.length()) > MAX_LENGTH) {
      throw Refusal.invalid("name must have from 1 to " + MAX_LENGTH + " characters");
    }
    if (hasUnseen(text)) {
      throw Refusal.invalid("name must not hold control characters or invisible ones");
    }
    if (PADDED.matcher(text).find()) {
      throw Refusal.invalid("name must not begin or end with a space");
    }
  }

  /** Whether a text has control characters or invisible ones. */
  public static boolean hasUnseen(String text) {
    return UNSEEN.matcher(text).find();
  }

  /** Equal for names that differ only in letter case or in the form of a character. */
  String folded() {
    return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
  }
}
