package dev.turnbook.webapp.overview;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Values by day, with the geometry that draws them. Across, places are percentages, so that a chart
 * fits any width while its text keeps its size.
 *
 * @param tick writes a value on the axis
 * @param exact writes a value in full
 */
public record Chart(
    String title,
    Form form,
    List<LocalDate> days,
    List<Series> series,
    LongFunction<String> tick,
    LongFunction<String> exact) {
  public static final int TOP = 30;
  public static final int BOTTOM = 180;
  private static final int MAX_STEPS = 4;
  private static final int MAX_DAY_LABELS = 5;
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

  /** How the series are drawn. */
  public enum Form {
    STACKED_BARS,
    LINES
  }

  /**
   * One value for each day that has one.
   *
   * @param colour a class of the style sheet
   */
  public record Series(String name, String colour, Map<LocalDate, Long> values) {}

  /** A value's bar, or its point and the line that leads to it from the day before. */
  public record Mark(int day, String colour, int y, int height, @Nullable Integer previousY) {}

  /** A line of the grid. */
  public record Tick(int y, String label) {}

  public boolean isEmpty() {
    return greatest() == 0;
  }

  public List<Tick> ticks() {
    long step = step();
    long top = top();
    return LongStream.rangeClosed(0, top / step)
        .mapToObj(i -> new Tick(y(i * step, top), tick.apply(i * step)))
        .toList();
  }

  public List<Mark> marks() {
    long top = top();
    List<Mark> marks = new ArrayList<>();
    for (int day = 0; day < days.size(); day++) {
      long below = 0;
      for (Series each : series) {
        Long value = each.values.get(days.get(day));
        if (value != null && form == Form.LINES) {
          Long previous = each.values.get(days.get(day).minusDays(1));
          marks.add(
              new Mark(
                  day, each.colour, y(value, top), 0, previous == null ? null : y(previous, top)));
        } else if (value != null && value > 0) {
          int height = Math.max(1, y(below, top) - y(below + value, top));
          marks.add(new Mark(day, each.colour, y(below, top) - height, height, null));
          below += value;
        }
      }
    }
    return marks;
  }

  /** The place of a day's left edge; fractions lie within the day. */
  public String x(double day) {
    return String.format(Locale.ROOT, "%.3f%%", 100 * day / days.size());
  }

  public boolean isLabelled(int day) {
    int every = (days.size() + MAX_DAY_LABELS - 1) / MAX_DAY_LABELS;
    return day % every == every / 2;
  }

  public String label(int day) {
    return DAY.format(days.get(day));
  }

  public String value(Series of, int day) {
    Long value = of.values.get(days.get(day));
    return value == null ? "–" : exact.apply(value);
  }

  public boolean hasValues(int day) {
    return series.stream().anyMatch(each -> each.values.containsKey(days.get(day)));
  }

  public String reading(int day) {
    return label(day)
        + ": "
        + (hasValues(day)
            ? series.stream()
                .map(each -> each.name + ' ' + value(each, day))
                .collect(Collectors.joining(", "))
            : "none");
  }

  private long greatest() {
    return days.stream()
        .map(
            day ->
                series.stream()
                    .mapToLong(each -> each.values.getOrDefault(day, 0L))
                    .summaryStatistics())
        .mapToLong(values -> form == Form.LINES ? values.getMax() : values.getSum())
        .reduce(0, Math::max);
  }

  /** The least of 1, 2, 5, 10, 20 and so on that reaches the greatest value in a few steps. */
  private long step() {
    double least = (double) greatest() / MAX_STEPS;
    for (long power = 1; ; power *= 10) {
      for (long digit : List.of(1L, 2L, 5L)) {
        if (digit * power >= least) {
          return digit * power;
        }
      }
    }
  }

  private long top() {
    long step = step();
    return Math.max(MAX_STEPS, ((greatest() - 1) / step + 1) * step);
  }

  private static int y(long value, long top) {
    return BOTTOM - (int) Math.round((double) value / top * (BOTTOM - TOP));
  }
}
