package dev.turnbook.command.privacy.masking;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Finds IBANs with their country's length and correct check digits, with or without spaces. */
final class Ibans {
  private static final Map<Integer, String> COUNTRIES_BY_LENGTH =
      Map.ofEntries(
          Map.entry(15, "NO"),
          Map.entry(16, "BE"),
          Map.entry(18, "DK FI FK FO GL NL SD"),
          Map.entry(19, "MK SI"),
          Map.entry(20, "AT BA EE KZ LT LU MN XK"),
          Map.entry(21, "CH HR LI LV"),
          Map.entry(22, "BG BH CR DE GB GE IE ME RS VA"),
          Map.entry(23, "AE GI IL IQ OM SO TL"),
          Map.entry(24, "AD CZ ES MD PK RO SA SE SK TN VG"),
          Map.entry(25, "LY PT ST"),
          Map.entry(26, "IS TR"),
          Map.entry(27, "BI DJ FR GR IT MC MR SM"),
          Map.entry(28, "AL AZ BY CY DO GT HN HU LB NI PL SV"),
          Map.entry(29, "BR EG PS QA UA"),
          Map.entry(30, "JO KW MU YE"),
          Map.entry(31, "MT SC"),
          Map.entry(32, "LC"),
          Map.entry(33, "RU"));
  private static final Map<String, Integer> LENGTHS = new HashMap<>();

  static {
    COUNTRIES_BY_LENGTH.forEach(
        (length, countries) ->
            Stream.of(countries.split(" ", -1)).forEach(country -> LENGTHS.put(country, length)));
  }

  private Ibans() {}

  static void find(String text, List<SensitiveRange> found) {
    for (int start = 0; start + 4 < text.length(); start++) {
      if (DigitRun.isDigit(text, start + 2)
          && DigitRun.isLetter(text, start)
          && !isAlphanumeric(text, start - 1)) {
        Integer length = LENGTHS.get(text.substring(start, start + 2).toUpperCase(Locale.ROOT));
        if (length != null) {
          read(text, start, length, found);
        }
      }
    }
  }

  private static void read(String text, int start, int length, List<SensitiveRange> found) {
    StringBuilder iban = new StringBuilder();
    int end = start;
    while (iban.length() < length) {
      // Hyphens count only between blocks of four from the start, which no UUID has.
      if (text.startsWith(" ", end) || (text.startsWith("-", end) && (end - start) % 5 == 4)) {
        end++;
      }
      if (!isAlphanumeric(text, end)) {
        return;
      }
      iban.append(text.charAt(end++));
    }
    int remainder = 0;
    for (int i = 0; i < length; i++) {
      int value = Character.digit(iban.charAt((i + 4) % length), 36);
      remainder = (remainder * (value < 10 ? 10 : 100) + value) % 97;
    }
    if (remainder == 1 && !isAlphanumeric(text, end)) {
      found.add(new SensitiveRange(start, end, SensitiveKind.IBAN.label()));
    }
  }

  private static boolean isAlphanumeric(String text, int at) {
    return DigitRun.isDigit(text, at) || DigitRun.isLetter(text, at);
  }
}
