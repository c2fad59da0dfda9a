package dev.turnbook.command.privacy.masking;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the ranges of a plain text that a workspace's rules say to mask. */
final class SensitiveTextFinder {
  private static final String DATE = "(?:19|20)\\d\\d-[01]\\d-[0-3]\\d";

  /** Masks, UUIDs, trace and span ids, the ids of model providers, and timestamps. */
  private static final String IDS_AND_TIMES =
      "\\["
          + CustomPattern.NAME
          + ":[a-z]{"
          + TextMasker.HASH_LETTERS
          + "}]"
          + "|(?<![A-Za-z0-9])(?:\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|[0-9a-f]{32}|(?=\\d{0,15}[a-f])[0-9a-f]{16}"
          + "|(?:call_|toolu_|chatcmpl-)\\w{1,100}+"
          + "|"
          + DATE
          + "[Tt ][0-2]\\d:[0-5]\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?:[Zz]|[+-]\\d\\d(?::?\\d\\d)?)?)(?![A-Za-z0-9])";

  private static final Pattern NEVER_MASKED = Pattern.compile(IDS_AND_TIMES);

  /**
   * Ids and times, and also dates, decimals and IP addresses: digits that must not be taken for a
   * phone, card or social security number.
   */
  private static final Pattern NO_NUMBER =
      Pattern.compile(
          IDS_AND_TIMES
              + "|(?<![\\d+])(?<!\\d[.-])(?:"
              + DATE
              + "|[0-3]?\\d[./-][0-3]?\\d[./-](?:19|20)\\d\\d|[0-2]?\\d:[0-5]\\d"
              + "|\\d{1,3}(?:\\.\\d{1,3}){3}|\\d{1,6}\\.\\d{1,40}+|1\\d{9}\\.\\d{1,9}+)(?![.-]?\\d)");

  /** The length of the shortest phone numbers. */
  private static final int FEWEST_DIGITS = 7;

  private final Set<SensitiveKind> kinds;
  private final PhoneNumbers phones;
  private final List<CustomPattern> patterns;

  SensitiveTextFinder(MaskingRules rules) {
    kinds = Set.copyOf(rules.detect());
    phones = new PhoneNumbers(rules.phoneRegions());
    patterns =
        IntStream.range(0, rules.patterns().size())
            .mapToObj(i -> new CustomPattern("patterns[" + i + ']', rules.patterns().get(i)))
            .toList();
  }

  /**
   * The ranges to mask, in order and without overlaps. {@code key} is the text's attribute or JSON
   * key.
   */
  List<SensitiveRange> find(String sent, String key) {
    UnescapedText readable = UnescapedText.of(sent);
    String text = readable.text();
    List<SensitiveRange> found = new ArrayList<>();
    if (kinds.contains(SensitiveKind.EMAIL)) {
      EmailAddresses.find(text, found);
    }
    if (hasManyDigits(text)) {
      findNumbers(text, key, found);
    }
    findPatterns(text, found);
    found.replaceAll(readable::inOriginal);
    if (!text.equals(sent)) {
      findPatterns(sent, found);
    }
    return SensitiveRange.joined(found);
  }

  private void findNumbers(String text, String key, List<SensitiveRange> found) {
    if (kinds.contains(SensitiveKind.IBAN)) {
      Ibans.find(text, found);
    }
    String rest =
        NO_NUMBER.matcher(text).replaceAll(match -> "#".repeat(match.end() - match.start()));
    DigitRun.forEach(
        rest,
        FEWEST_DIGITS,
        run -> {
          if (kinds.contains(SensitiveKind.CARD)) {
            CardNumbers.find(run, found);
          }
          if (kinds.contains(SensitiveKind.SSN)) {
            SocialSecurityNumbers.find(run, key, found);
          }
          if (kinds.contains(SensitiveKind.PHONE)) {
            phones.find(run, found);
          }
        });
  }

  private void findPatterns(String text, List<SensitiveRange> found) {
    List<SensitiveRange> matches = new ArrayList<>();
    patterns.forEach(pattern -> pattern.find(text, matches));
    if (!matches.isEmpty()) {
      TreeMap<Integer, Integer> kept = new TreeMap<>();
      NEVER_MASKED.matcher(text).results().forEach(id -> kept.put(id.start(), id.end()));
      for (SensitiveRange match : matches) {
        Map.Entry<Integer, Integer> around = kept.floorEntry(match.start());
        if (around == null || around.getValue() < match.end()) {
          found.add(match);
        }
      }
    }
  }

  private static boolean hasManyDigits(String text) {
    int digits = 0;
    for (int i = 0; i < text.length() && digits < FEWEST_DIGITS; i++) {
      digits += DigitRun.isDigit(text, i) ? 1 : 0;
    }
    return digits == FEWEST_DIGITS;
  }
}
