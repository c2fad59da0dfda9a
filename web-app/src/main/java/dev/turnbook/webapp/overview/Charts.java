package dev.turnbook.webapp.overview;

import dev.turnbook.query.conversation.TurnFilter;
import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.query.figures.compare.Scale;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.webapp.page.Formats;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The Overview's charts, from figures that are grouped by day or by hour. */
public final class Charts {

  public static final Chart.Unit COUNT =
      new Chart.Unit(Charts::compact, value -> Formats.number(Math.round(value)), 1);
  private static final Chart.Unit MILLIS =
      new Chart.Unit(Scale.MILLIS::format, value -> Formats.duration(Math.round(value)), 1);
  private static final Chart.Unit DOLLARS =
      new Chart.Unit(
          Scale.DOLLARS::format, value -> Formats.money(BigDecimal.valueOf(value)), 1e-4);
  private static final Chart.Unit SCORE =
      new Chart.Unit(Scale.SCORE::format, Scale.SCORE::format, 1e-3);

  private final List<TimeColumn> columns;
  private final Map<String, Figures> figures;

  /** A series before its values are read. {@code absent} is its value in a column without turns. */
  private record Line(
      String name,
      String colour,
      Function<Figures, @Nullable Number> value,
      @Nullable Number absent) {

    static Line ofCounts(String name, String colour, Function<Figures, @Nullable Number> value) {
      return new Line(name, colour, value, 0);
    }

    static Line withGaps(String name, String colour, Function<Figures, @Nullable Number> value) {
      return new Line(name, colour, value, null);
    }
  }

  Charts(Period period, Map<String, Figures> figuresByTime) {
    columns = TimeColumn.of(period);
    figures = figuresByTime;
  }

  List<Chart> usual() {
    return List.of(
        chart(
            "Volume",
            Chart.Form.LINES,
            COUNT,
            ChatLinks::all,
            Line.ofCounts("Turns", "main", Figures::turns),
            Line.ofCounts("Conversations", "second", Figures::conversations)),
        chart(
            "Cost of priced calls",
            Chart.Form.STACKED_BARS,
            DOLLARS,
            ChatLinks::all,
            Line.withGaps("Cost", "main", all -> all.usage().usage().cost())),
        failures("Failed turns", TurnFilter.Trouble.TURN, Figures::failedTurns),
        failures("Failed tool calls", TurnFilter.Trouble.TOOL, Figures::failedToolCalls),
        chart(
            "Latency of a turn",
            Chart.Form.LINES,
            MILLIS,
            ChatLinks::all,
            latency("Median", "main", Figures.Latency::p50),
            latency("95th percentile", "second", Figures.Latency::p95)),
        chart(
            "Tokens",
            Chart.Form.STACKED_BARS,
            COUNT,
            ChatLinks::all,
            Line.ofCounts("Input", "main", all -> all.usage().usage().inputTokens()),
            Line.ofCounts("Output", "second", all -> all.usage().usage().outputTokens())));
  }

  Chart score(String name) {
    return chart(
        "Score " + name,
        Chart.Form.LINES,
        SCORE,
        chats -> chats.withScore(name),
        Line.withGaps(
            "Mean",
            "main",
            all ->
                Optional.ofNullable(all.scores().get(name)).map(ScoreFigures::mean).orElse(null)));
  }

  private Chart failures(
      String title, TurnFilter.Trouble trouble, Function<Figures, @Nullable Number> count) {
    return chart(
        title,
        Chart.Form.STACKED_BARS,
        COUNT,
        chats -> chats.withFailed(trouble),
        Line.ofCounts(title, "failing", count));
  }

  private static Line latency(
      String name, String colour, Function<Figures.Latency, Long> percentile) {
    return Line.withGaps(
        name, colour, all -> Optional.ofNullable(all.latencyMs()).map(percentile).orElse(null));
  }

  private Chart chart(
      String title,
      Chart.Form form,
      Chart.Unit unit,
      Function<ChatLinks, String> link,
      Line... lines) {
    List<Chart.Series> series = new ArrayList<>();
    Map<Integer, String> links = new TreeMap<>();
    for (Line line : lines) {
      Map<Integer, Double> values = new HashMap<>();
      for (int i = 0; i < columns.size(); i++) {
        TimeColumn column = columns.get(i);
        Figures found = figures.get(column.key());
        Number value = found == null ? line.absent : line.value.apply(found);
        if (value != null) {
          values.put(i, value.doubleValue());
          if (line.absent == null || value.doubleValue() != 0) {
            links.computeIfAbsent(i, index -> link.apply(column.chats()));
          }
        }
      }
      series.add(new Chart.Series(line.name, line.colour, values));
    }
    return new Chart(title, form, unit, columns, series, links);
  }

  private static String compact(double number) {
    var format = NumberFormat.getCompactNumberInstance(Locale.ENGLISH, NumberFormat.Style.SHORT);
    format.setMaximumFractionDigits(1);
    return format.format(number);
  }
}
