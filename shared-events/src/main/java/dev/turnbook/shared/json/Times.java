package dev.turnbook.shared.json;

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

  private Times() {}

  /** Reads a time, or refuses it under the name of its field. */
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

  /** The same for a query, where a + that was not escaped arrives as a space before the offset. */
  public static Instant parseQuery(String name, String text) {
    return parse(name, text.replaceFirst("(?<=:\\d\\d(\\.\\d{1,9})?) (?=\\d\\d:?\\d\\d$)", "+"));
  }
}
