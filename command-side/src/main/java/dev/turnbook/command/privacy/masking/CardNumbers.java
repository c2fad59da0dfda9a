package dev.turnbook.command.privacy.masking;

import java.util.List;
import java.util.regex.Pattern;

/** Finds card numbers: a card network's prefix and length, and a correct Luhn digit. */
final class CardNumbers {
  private static final int LONGEST = 19;
  private static final Pattern FORM =
      Pattern.compile("4\\d{12}|3\\d{13,14}|(2[2-7]|[3-6]\\d|8[12])\\d{14,17}");

  private CardNumbers() {}

  static void find(DigitRun run, List<SensitiveRange> found) {
    for (int first = 0; first < run.groups().size(); first++) {
      StringBuilder digits = new StringBuilder();
      boolean inBlocks = true;
      for (int last = first;
          last < run.groups().size()
              && digits.length() + run.groups().get(last).length() <= LONGEST;
          last++) {
        digits.append(run.digits(last));
        // Among other numbers, only groups laid out as on a card count, since one list of numbers
        // in ten would pass the Luhn check.
        if ((inBlocks || run.isWhole(first, last))
            && !run.isInWord(first, last)
            && FORM.matcher(digits).matches()
            && passesLuhn(digits)) {
          found.add(
              new SensitiveRange(run.start(first), run.end(last), SensitiveKind.CARD.label()));
          break;
        }
        inBlocks &= run.groups().get(last).length() >= 4;
      }
    }
  }

  private static boolean passesLuhn(CharSequence digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = (digits.charAt(digits.length() - 1 - i) - '0') * (i % 2 + 1);
      sum += digit > 9 ? digit - 9 : digit;
    }
    return sum % 10 == 0;
  }
}
