package dev.turnbook.webapp.overview;

import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.parameters.RawParameters;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Whole days in UTC, both included. */
public record Period(LocalDate first, LocalDate last) {
  public static final List<Integer> PRESETS = List.of(7, 30, 90, 365);
  private static final int DEFAULT_DAYS = 30;
  private static final int MAX_DAYS = 366;
  private static final DateTimeFormatter DAY =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR, 4)
          .appendPattern("-MM-dd")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /** Takes {@code first} and {@code last}, or a number of {@code days} up to today. */
  static Period of(PageQuery query, Clock clock) {
    LocalDate last =
        query.has("last")
            ? day(query, "last")
            : LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
    long days =
        query.has("first")
            ? ChronoUnit.DAYS.between(day(query, "first"), last) + 1
            : query.number("days", DEFAULT_DAYS);
    if (days < 1 || days > MAX_DAYS) {
      throw Refusal.invalid(
          "A period has 1 to %d days, and cannot end before it begins.".formatted(MAX_DAYS));
    }
    return new Period(last.minusDays(days - 1), last);
  }

  public List<LocalDate> days() {
    return first.datesUntil(last.plusDays(1)).toList();
  }

  /** The conversations that started in this period. */
  FigureQuery query() {
    return FigureQuery.parse(filters().filled());
  }

  /** This period as the query of the list page. */
  public PageQuery filters() {
    return PageQuery.NONE
        .with("from", first + "T00:00:00Z")
        .with("to", last.plusDays(1) + "T00:00:00Z");
  }

  private static LocalDate day(PageQuery query, String name) {
    String text = query.get(name);
    try {
      return LocalDate.parse(text, DAY);
    } catch (DateTimeParseException e) {
      throw RawParameters.refusal(name, "a day, such as 2026-03-01", text);
    }
  }
}
