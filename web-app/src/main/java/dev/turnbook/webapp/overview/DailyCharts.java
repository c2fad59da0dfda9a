package dev.turnbook.webapp.overview;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.figures.analytics.Analytics;
import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.webapp.page.Formats;
import java.math.BigDecimal;
import java.text.NumberFormat;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The overview's charts, from figures that are grouped by day. */
final class DailyCharts {
  private final List<LocalDate> days;
  private final Map<String, Figures> figures = new HashMap<>();

  DailyCharts(Period period, Analytics.Result byDay) {
    days = period.days();
    byDay.groups().forEach(group -> figures.put(requireNonNull(group.key()), group.figures()));
  }

  List<Chart> all() {
    return List.of(
        new Chart(
            "Volume",
            Chart.Form.LINES,
            days,
            List.of(
                counts("Turns", "main", Figures::turns),
                counts("Conversations", "second", Figures::conversations)),
            DailyCharts::compact,
            Formats::number),
        new Chart(
            "Failures",
            Chart.Form.STACKED_BARS,
            days,
            List.of(counts("Failed turns", "failing", Figures::failedTurns)),
            DailyCharts::compact,
            Formats::number),
        new Chart(
            "Latency of a turn",
            Chart.Form.LINES,
            days,
            List.of(
                latency("Median", "main", Figures.Latency::p50),
                latency("95th percentile", "second", Figures.Latency::p95)),
            DailyCharts::seconds,
            Formats::duration),
        new Chart(
            "Tokens",
            Chart.Form.STACKED_BARS,
            days,
            List.of(
                counts("Input", "main", day -> day.usage().usage().inputTokens()),
                counts("Output", "second", day -> day.usage().usage().outputTokens())),
            DailyCharts::compact,
            Formats::number));
  }

  private Chart.Series counts(String name, String colour, ToLongFunction<Figures> count) {
    return series(name, colour, day -> Optional.of(day.map(count::applyAsLong).orElse(0L)));
  }

  private Chart.Series latency(
      String name, String colour, ToLongFunction<Figures.Latency> percentile) {
    return series(name, colour, day -> day.map(Figures::latencyMs).map(percentile::applyAsLong));
  }

  private Chart.Series series(
      String name, String colour, Function<Optional<Figures>, Optional<Long>> value) {
    Map<LocalDate, Long> values = new HashMap<>();
    days.forEach(
        day ->
            value
                .apply(Optional.ofNullable(figures.get(day.toString())))
                .ifPresent(found -> values.put(day, found)));
    return new Chart.Series(name, colour, values);
  }

  private static String compact(long number) {
    var format = NumberFormat.getCompactNumberInstance(Locale.ENGLISH, NumberFormat.Style.SHORT);
    format.setMaximumFractionDigits(1);
    return format.format(number);
  }

  private static String seconds(long millis) {
    return millis > 0 && millis < 1000
        ? millis + " ms"
        : BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s";
  }
}
