package dev.turnbook.webapp.overview;

import dev.turnbook.query.figures.facts.TimeSlots;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A day or an hour of the charts.
 *
 * @param key its key among the figures that are grouped by time
 * @param label for the axis
 */
public record TimeColumn(String key, String label, String title, ChatLinks chats) {

  private static final Duration SLOT = Duration.ofMillis(TimeSlots.startMillis(1));
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
  private static final DateTimeFormatter HOUR = DateTimeFormatter.ofPattern("HH:mm");
  private static final DateTimeFormatter WEEKDAY_AND_HOUR =
      DateTimeFormatter.ofPattern("EEE HH:mm", Locale.ENGLISH);

  static List<TimeColumn> of(Period period) {
    return period.columns().unit() == ChronoUnit.DAYS ? days(period) : hours(period);
  }

  private static List<TimeColumn> days(Period period) {
    return period
        .first()
        .datesUntil(period.last().plusDays(1))
        .map(
            day ->
                new TimeColumn(
                    day.toString(),
                    DAY.format(day),
                    DAY.format(day),
                    new Period(day, day, period.zone()).chats()))
        .toList();
  }

  /**
   * Goes by quarters of an hour, since a change of the clocks can make an hour of 30 or 90 minutes.
   */
  private static List<TimeColumn> hours(Period period) {
    List<TimeColumn> columns = new ArrayList<>();
    ZonedDateTime from = period.start();
    while (from.isBefore(period.end())) {
      ZonedDateTime hour = from.truncatedTo(ChronoUnit.HOURS);
      ZonedDateTime to = from.plus(SLOT);
      while (to.truncatedTo(ChronoUnit.HOURS).equals(hour)) {
        to = to.plus(SLOT);
      }
      boolean comesTwice =
          period.zone().getRules().getValidOffsets(hour.toLocalDateTime()).size() > 1;
      columns.add(
          new TimeColumn(
              DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(hour),
              (period.days() == 1 ? HOUR : WEEKDAY_AND_HOUR).format(hour),
              DAY.format(hour)
                  + ' '
                  + HOUR.format(hour)
                  + (comesTwice ? " " + hour.getOffset() : ""),
              ChatLinks.between(from, to)));
      from = to;
    }
    return columns;
  }
}
