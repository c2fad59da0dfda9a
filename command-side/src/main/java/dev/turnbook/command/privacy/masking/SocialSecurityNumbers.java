package dev.turnbook.command.privacy.masking;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds US social security numbers: written 3-2-4, or as nine digits after a word or key such as
 * "SSN".
 */
final class SocialSecurityNumbers {
  private static final Pattern GROUPED =
      Pattern.compile("(?!000|666)\\d{3}[ .-](?!00)\\d\\d[ .-](?!0000)\\d{4}");
  private static final Pattern NAMED =
      Pattern.compile("(?i:(?<![a-z])ssn|social[ _-]?security)|Ssn|SSN");
  private static final int LOOK_BACK = 40;

  private SocialSecurityNumbers() {}

  static void find(DigitRun run, String key, List<SensitiveRange> found) {
    String text = run.text();
    for (int first = 0; first < run.groups().size(); first++) {
      int start = run.start(first);
      int last = first + 2;
      if (run.groups().get(first).length() == 9) {
        if (NAMED.matcher(text.substring(Math.max(0, start - LOOK_BACK), start)).find()
            || NAMED.matcher(key).find()) {
          found.add(new SensitiveRange(start, run.end(first), SensitiveKind.SSN.label()));
        }
      } else if (last < run.groups().size()
          && !run.isTiedToPrevious(first)
          && !run.isTiedToPrevious(last + 1)
          && GROUPED.matcher(text).region(start, run.end(last)).matches()) {
        found.add(new SensitiveRange(start, run.end(last), SensitiveKind.SSN.label()));
      }
    }
  }
}
