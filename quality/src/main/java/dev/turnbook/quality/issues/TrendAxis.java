package dev.turnbook.quality.issues;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import com.google.common.collect.Range;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.turnbook.query.figures.facts.TimeRange;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The columns of a trend: hours for a short period, else one or more days each. */
final class TrendAxis {
  private static final int MAX_COLUMNS = 48;
  private static final Duration SHORTEST_OPEN_PERIOD = Duration.ofHours(23);

  /** Each column's start, and then the last one's end. */
  private final long[] bounds;

  private TrendAxis(long[] bounds) {
    this.bounds = bounds;
  }

  /**
   * Covers the period. An open start is the first time that anything was seen. An open end is now,
   * so that a silence shows, or later if a sender's clock is ahead.
   */
  static TrendAxis of(TimeRange period, List<Instant> allSeen, Instant now, ZoneId zone) {
    // One wrong clock, as at 1970, would flatten every trend of a page.
    Range<Instant> plausible =
        Range.closed(now.minus(Duration.ofDays(3650)), now.plus(Duration.ofDays(7)));
    List<Instant> seen = allSeen.stream().filter(plausible).toList();
    Instant from = period.from();
    Instant to = period.to();
    Instant last =
        to != null
            ? to.minusMillis(1)
            : seen.stream().reduce(requireNonNullElse(from, now), Comparators::max);
    last = to == null ? Comparators.max(last, now) : last;
    Instant first =
        from != null
            ? from
            : seen.stream().reduce(last.minus(SHORTEST_OPEN_PERIOD), Comparators::min);
    return between(first.atZone(zone), last.atZone(zone));
  }

  private static TrendAxis between(ZonedDateTime first, ZonedDateTime last) {
    ZonedDateTime firstHour = first.truncatedTo(ChronoUnit.HOURS);
    long hours = ChronoUnit.HOURS.between(firstHour, last) + 1;
    if (hours <= MAX_COLUMNS) {
      return of(hours, firstHour::plusHours);
    }
    long days = ChronoUnit.DAYS.between(first.toLocalDate(), last.toLocalDate()) + 1;
    long daysPerColumn = LongMath.divide(days, MAX_COLUMNS, RoundingMode.CEILING);
    long columns = LongMath.divide(days, daysPerColumn, RoundingMode.CEILING);
    LocalDate firstDay = last.toLocalDate().minusDays(columns * daysPerColumn - 1);
    return of(
        columns, column -> firstDay.plusDays(column * daysPerColumn).atStartOfDay(first.getZone()));
  }

  private static TrendAxis of(long columns, LongFunction<ZonedDateTime> startOf) {
    return new TrendAxis(
        LongStream.rangeClosed(0, columns)
            .map(column -> startOf.apply(column).toInstant().toEpochMilli())
            .toArray());
  }

  int columns() {
    return bounds.length - 1;
  }

  /** A time outside the axis gets the nearest column. */
  int columnOf(long millis) {
    int found = Arrays.binarySearch(bounds, millis);
    return Ints.constrainToRange(found >= 0 ? found : -found - 2, 0, columns() - 1);
  }

  List<Issue.TrendColumn> with(long[] occurrences) {
    return IntStream.range(0, columns())
        .mapToObj(
            i ->
                new Issue.TrendColumn(
                    Instant.ofEpochMilli(bounds[i]),
                    Instant.ofEpochMilli(bounds[i + 1]),
                    occurrences[i]))
        .toList();
  }
}
