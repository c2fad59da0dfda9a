package dev.turnbook.application.files;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Times;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads times as spreadsheets and databases write them. One without a zone is in UTC.
 *
 * @param order absent where nothing tells whether 01/02/2026 is in January
 * @param given whether the order was given, and not worked out from the file
 */
record LenientTimes(LenientTimes.@Nullable Order order, boolean given) {
  private static final Pattern DATE_AND_CLOCK =
      Pattern.compile(
          "(?i)(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?(?<date>.{6,30}?)(?:(?:T|,? (?:at )?)"
              + "(?<clock>\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?: ?[AP]M)?)"
              + " ?(?:Z|UTC|GMT)?(?:(?<offset>[+-]\\d\\d(?::?\\d\\d)?)(?: [A-Z]{3,4})?)?)?");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([/.-])(\\d\\d?)\\2(\\d{4}|\\d\\d)(?!\\d)");
  private static final Pattern SPACES = Pattern.compile("\\h+");
  private static final DateTimeFormatter DATE =
      format(
          "[uuuu-M-d][uuuu/M/d][uuuu.M.d][d MMMM uuuu][d MMM uuuu][d-MMM-uuuu][MMMM d[,] uuuu][MMM d[,] uuuu]");
  private static final DateTimeFormatter CLOCK_OF_24 = clock("H", "");
  private static final DateTimeFormatter CLOCK_OF_12 = clock("h", "[ ]a");

  /** Of the day, the month and the year in a date. */
  enum Order {
    DMY,
    MDY
  }

  /** With no order given, a day past the 12th settles it for the whole file. */
  static LenientTimes of(Stream<String> values, @Nullable Order given) {
    if (given != null) {
      return new LenientTimes(given, true);
    }
    List<Order> proven =
        values
            .map(YEAR_LAST::matcher)
            .filter(Matcher::lookingAt)
            .filter(date -> number(date, 1) > 12 || number(date, 3) > 12)
            .map(date -> number(date, 1) > 12 ? Order.DMY : Order.MDY)
            .distinct()
            .toList();
    return new LenientTimes(proven.size() == 1 ? proven.get(0) : null, false);
  }

  Instant read(String text) {
    return Times.ofUnix(text).orElseGet(() -> written(text));
  }

  private Instant written(String text) {
    Matcher parts = DATE_AND_CLOCK.matcher(SPACES.matcher(text).replaceAll(" ").strip());
    try {
      if (parts.matches()) {
        String clock = requireNonNullElse(parts.group("clock"), "0:00").replace(',', '.');
        boolean ofTwelve = Character.isLetter(clock.charAt(clock.length() - 1));
        return date(parts.group("date"))
            .atTime(LocalTime.parse(clock, ofTwelve ? CLOCK_OF_12 : CLOCK_OF_24))
            .toInstant(ZoneOffset.of(requireNonNullElse(parts.group("offset"), "Z")));
      }
    } catch (DateTimeException e) {
      throw unknown(text);
    }
    throw unknown(text);
  }

  private LocalDate date(String text) {
    Matcher date = YEAR_LAST.matcher(text);
    if (!date.matches()) {
      return LocalDate.parse(text, DATE);
    }
    // Nobody who writes dots puts the month first.
    boolean isPlain = date.group(2).equals(".") || number(date, 1) == number(date, 3);
    boolean shortYear = date.group(4).length() == 2;
    if (!given && (shortYear || (order == null && !isPlain))) {
      throw Refusal.invalid(
          "The date %s can be read in more than one way. Give --dates dmy or --dates mdy"
              .formatted(Refusal.quote(text)));
    }
    int year = number(date, 4) + (shortYear ? 2000 : 0);
    return order == Order.MDY
        ? LocalDate.of(year, number(date, 1), number(date, 3))
        : LocalDate.of(year, number(date, 3), number(date, 1));
  }

  private static Refusal unknown(String text) {
    if (text.matches("\\d{5}([.,]\\d+)?")) {
      return Refusal.invalid(
          "%s is a spreadsheet's count of days. Format its column as a date and time"
              .formatted(Refusal.quote(text)));
    }
    return Refusal.invalid(
        "%s is no time that can be read. Write 2026-03-03 10:00:00 or a Unix time, or leave times out with --columns time="
            .formatted(Refusal.quote(text)));
  }

  private static int number(Matcher date, int group) {
    return Integer.parseInt(date.group(group));
  }

  private static DateTimeFormatter clock(String hour, String end) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(hour + ":mm[:ss")
        .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
        .optionalEnd()
        .appendPattern(end)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static DateTimeFormatter format(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .toFormatter(Locale.US)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
