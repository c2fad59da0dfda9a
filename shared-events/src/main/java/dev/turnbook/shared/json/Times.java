package dev.turnbook.shared.json;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads RFC 3339 times, also with a space for the {@code T} or with no zone, which means UTC. */
public final class Times {
  private static final DateTimeFormatter FORMAT =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendValue(ChronoField.YEAR, 4)
          .appendPattern("-MM-dd'T'")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final Pattern SPACE_AFTER_DATE = Pattern.compile("^(.{10}) ");

  /** A Unix time from the year 2001 on, in seconds, milliseconds, microseconds or nanoseconds. */
  private static final Pattern UNIX =
      Pattern.compile("([1-4]\\d{9})((?:\\d{3}){0,3})(?:\\.(\\d{1,9}))?");

  private Times() {}

  /** Reads a Unix time, whose number of digits tells its unit. Empty for any other text. */
  public static Optional<Instant> ofUnix(String text) {
    Matcher unix = UNIX.matcher(text.strip());
    if (!unix.matches()) {
      return Optional.empty();
    }
    String fraction = unix.group(2) + requireNonNullElse(unix.group(3), "") + "000000000";
    return Optional.of(
        Instant.ofEpochSecond(Long.parseLong(unix.group(1)), Long.parseLong(fraction, 0, 9, 10)));
  }

  /** Reads a time, or throws a refusal that names the field. */
  public static Instant parse(String field, String text) {
    try {
      Instant time =
          OffsetDateTime.parse(SPACE_AFTER_DATE.matcher(text.strip()).replaceFirst("$1T"), FORMAT)
              .toInstant();
      int year = time.atOffset(ZoneOffset.UTC).getYear();
      if (year < 0 || year > 9999) {
        throw Refusal.invalid(field + " must lie in the years 0000 to 9999, in UTC");
      }
      return time;
    } catch (DateTimeParseException e) {
      throw Refusal.invalid(
          "%s must be a time such as 2026-03-03T10:00:00Z, not %s"
              .formatted(field, Refusal.quote(text)));
    }
  }

  /**
   * Like {@link #parse}, for a query parameter, where an offset's unescaped + arrives as a space.
   */
  public static Instant parseQuery(String name, String text) {
    return parse(name, text.replaceFirst("(?<=:\\d\\d(\\.\\d{1,9})?) (?=\\d\\d:?\\d\\d$)", "+"));
  }
}
