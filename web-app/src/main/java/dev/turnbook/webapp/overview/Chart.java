package dev.turnbook.webapp.overview;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Values by day or hour, with the geometry that draws them. Across, places are percentages, so that
 * a chart fits any width while its text keeps its size.
 *
 * @param links to the chats behind each column that has any
 */
public record Chart(
    String title,
    Form form,
    Unit unit,
    List<TimeColumn> columns,
    List<Series> series,
    Map<Integer, String> links) {

  public static final int TOP = 30;
  public static final int BOTTOM = 150;

  private static final int MAX_LABELS = 4;

  /** How the series are drawn. */
  public enum Form {
    STACKED_BARS,
    LINES
  }

  /**
   * How values are written.
   *
   * @param tick on the axis
   * @param exact in full
   */
  public record Unit(DoubleFunction<String> tick, DoubleFunction<String> exact, double leastStep) {}

  /**
   * A value for each column that has one.
   *
   * @param colour a class of the style sheet
   */
  public record Series(String name, String colour, Map<Integer, Double> values) {}

  /** A value's bar, or its point and the line that leads to it from the column before. */
  public record Mark(int column, String colour, int y, int height, @Nullable Integer previousY) {}

  /** A line of the grid. */
  public record Tick(int y, String label) {}

  public boolean isEmpty() {
    return links.isEmpty();
  }

  public List<Tick> ticks() {
    Axis axis = axis();
    return axis.ticks().mapToObj(value -> new Tick(axis.y(value), unit.tick.apply(value))).toList();
  }

  public List<Mark> marks() {
    Axis axis = axis();
    List<Mark> marks = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      double below = 0;
      for (Series each : series) {
        Double value = each.values.get(column);
        if (value != null && form == Form.LINES) {
          Double previous = each.values.get(column - 1);
          marks.add(
              new Mark(
                  column,
                  each.colour,
                  axis.y(value),
                  0,
                  previous == null ? null : axis.y(previous)));
        } else if (value != null && value > 0) {
          int height = Math.max(1, axis.y(below) - axis.y(below + value));
          marks.add(new Mark(column, each.colour, axis.y(below) - height, height, null));
          below += value;
        }
      }
    }
    return marks;
  }

  /** The place of a column's left edge; fractions lie within the column. */
  public String x(double column) {
    return Math.round(100_000 * column / columns.size()) / 1000.0 + "%";
  }

  public boolean isLabelled(int column) {
    int every = (columns.size() + MAX_LABELS - 1) / MAX_LABELS;
    return column % every == every / 2;
  }

  public String value(Series of, int column) {
    Double value = of.values.get(column);
    return value == null ? "–" : unit.exact.apply(value);
  }

  public String reading(int column) {
    return columns.get(column).title()
        + ": "
        + series.stream()
            .map(each -> each.name + ' ' + value(each, column))
            .collect(Collectors.joining(", "));
  }

  private Axis axis() {
    DoubleSummaryStatistics heights =
        IntStream.range(0, columns.size())
            .boxed()
            .flatMapToDouble(this::heights)
            .summaryStatistics();
    return Axis.spanning(heights.getMin(), heights.getMax(), unit.leastStep);
  }

  private DoubleStream heights(int column) {
    DoubleStream values =
        series.stream().mapToDouble(each -> each.values.getOrDefault(column, 0.0));
    return form == Form.LINES ? values : DoubleStream.of(values.sum());
  }
}
