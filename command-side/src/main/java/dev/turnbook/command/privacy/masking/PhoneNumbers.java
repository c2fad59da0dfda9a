package dev.turnbook.command.privacy.masking;

import static java.util.Objects.requireNonNullElse;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds phone numbers with libphonenumber. The library's own search misses a number that another
 * follows after a space, so each stretch of a {@link DigitRun} is given to it separately.
 */
final class PhoneNumbers {
  private static final PhoneNumberUtil PLANS = PhoneNumberUtil.getInstance();
  private static final int FEWEST_DIGITS = 7;
  private static final int MOST_DIGITS = 17;
  private static final int MOST_GROUPS = 7;

  /** A number in this layout is masked, whether or not its area code is in use. */
  private static final Pattern NORTH_AMERICAN =
      Pattern.compile("(1[ .-]?)?(\\([2-9]\\d\\d\\) ?|[2-9]\\d\\d[.-])\\d{3}[ .-]\\d{4}");

  private static final Pattern UNIX_TIME = Pattern.compile("1\\d{9}(\\d{3}){0,2}");

  private final List<String> regions;
  private final boolean northAmerican;

  PhoneNumbers(List<String> regions) {
    this.regions = regions;
    this.northAmerican = regions.stream().anyMatch(PLANS::isNANPACountry);
  }

  static boolean knows(String region) {
    return PLANS.getSupportedRegions().contains(region);
  }

  void find(DigitRun run, List<SensitiveRange> found) {
    int first = 0;
    while (first < run.groups().size()) {
      first = run.isTiedToPrevious(first) ? first + 1 : findFrom(run, first, found) + 1;
    }
  }

  /** Adds the longest phone number that begins with this group, and returns the last group used. */
  private int findFrom(DigitRun run, int first, List<SensitiveRange> found) {
    String text = run.text();
    boolean international = text.startsWith("+", run.start(first) - 1);
    List<Integer> lasts = new ArrayList<>();
    int digits = 0;
    for (int last = first; last < run.groups().size() && digits <= MOST_DIGITS; last++) {
      digits += run.groups().get(last).length();
      boolean plausible =
          international
              || run.isWhole(first, last)
              || (last - first < MOST_GROUPS && run.groups().get(last).length() > 1);
      if (plausible
          && digits >= FEWEST_DIGITS
          && digits <= MOST_DIGITS
          && !run.isTiedToPrevious(last + 1)
          && (international || !run.isInWord(first, last))) {
        lasts.add(0, last);
      }
    }
    for (boolean strictly : international ? List.of(true, false) : List.of(true)) {
      for (int last : lasts) {
        int start = run.start(first) - (international ? 1 : 0);
        if (text.startsWith("(", start - 1)
            && last > first
            && text.startsWith(")", run.end(first))) {
          start--;
        }
        String number = text.substring(start, run.end(last));
        if (international ? isInternational(number, strictly) : isNational(number, first > 0)) {
          found.add(new SensitiveRange(start, run.end(last), SensitiveKind.PHONE.label()));
          return last;
        }
      }
    }
    return first;
  }

  /** Strictly, the number must be one in use. Otherwise a possible length is enough. */
  private static boolean isInternational(String number, boolean strictly) {
    return parse(number, "ZZ")
        .filter(
            parsed ->
                strictly
                    ? PLANS.isValidNumber(parsed)
                    : PLANS.isPossibleNumberWithReason(parsed)
                        == PhoneNumberUtil.ValidationResult.IS_POSSIBLE)
        .isPresent();
  }

  private boolean isNational(String number, boolean amongOthers) {
    if (northAmerican && NORTH_AMERICAN.matcher(number).matches()) {
      return true;
    }
    // Only findNumbers insists on the trunk prefix, such as the 0 of a German number.
    return !UNIX_TIME.matcher(number).matches()
        && regions.stream()
            .anyMatch(
                region ->
                    (!amongOthers || fitsPlan(number, region))
                        && parse(number, region).filter(PLANS::isValidNumber).isPresent()
                        && PLANS.findNumbers(number, region).iterator().hasNext());
  }

  /**
   * A quick first test. Parsing every candidate would take minutes over a large table of numbers.
   */
  private static boolean fitsPlan(String number, String region) {
    String digits = PhoneNumberUtil.normalizeDigitsOnly(number);
    String trunk = requireNonNullElse(PLANS.getNddPrefixForRegion(region, true), "");
    String national = digits.startsWith(trunk) ? digits.substring(trunk.length()) : digits;
    var candidate =
        new Phonenumber.PhoneNumber()
            .setCountryCode(PLANS.getCountryCodeForRegion(region))
            .setNationalNumber(Long.parseLong(national))
            .setItalianLeadingZero(national.startsWith("0"));
    return PLANS.isPossibleNumber(candidate) && PLANS.isValidNumber(candidate);
  }

  private static Optional<Phonenumber.PhoneNumber> parse(String number, String region) {
    try {
      return Optional.of(PLANS.parse(number, region));
    } catch (NumberParseException e) {
      return Optional.empty();
    }
  }
}
