package dev.turnbook.webapp.overview;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.query.figures.sums.ScoreFigures;
import dev.turnbook.query.figures.tally.FigureReader;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.figures.tally.Tally;
import dev.turnbook.query.price.Prices;
import dev.turnbook.webapp.page.ListSlice;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All the figures of the Overview's first tab.
 *
 * @param scores a tile for each score, the most frequent first
 * @param truncated whether the table lacks groups
 */
public record PeriodFigures(
    Figures total,
    List<Reading> tiles,
    List<Reading> scores,
    List<Chart> charts,
    GroupChoice by,
    ListSlice<Row> rows,
    boolean truncated) {

  static final int MAX_GROUPS = 1000;

  private static final int ROWS_PER_PAGE = 25;
  private static final int SCORES_IN_DETAIL = 4;

  /** One group of the table. Its key is empty for the turns without a value. */
  public record Row(String key, List<Reading> cells) {}

  /**
   * Counts everything in one read. Unlike {@code /analytics}, a framework's row leaves out the
   * chats without readable words, since its links can list only conversations.
   */
  static PeriodFigures read(FigureReader reader, Prices prices, View view, GroupChoice by) {
    Period period = view.period();
    List<Tally> tallies =
        reader.count(
            view.visit().workspace(),
            period.query(),
            prices,
            List.of(Grouping.none(), period.columns(), by.grouping()),
            MAX_GROUPS,
            chat -> {});
    Figures total = Figures.of(tallies.get(0).onlyGroup(), prices, false);
    Readings readings = new Readings(total, period.chats());
    List<String> scores = mostFrequentFirst(total.scores());
    List<String> detailed =
        scores.stream()
            .filter(name -> requireNonNull(total.scores().get(name)).mean() != null)
            .limit(SCORES_IN_DETAIL)
            .toList();

    Map<String, Figures> byTime = new HashMap<>();
    tallies
        .get(1)
        .groups()
        .forEach(time -> byTime.put(time.key(), Figures.of(time, prices, false)));
    Charts charts = new Charts(period, byTime);

    ListSlice<Tally.Group> groups =
        ListSlice.of(GroupChoice.busiestFirst(tallies.get(2)), view.query(), ROWS_PER_PAGE);
    List<Row> rows =
        groups.items().stream().map(group -> row(group, by, prices, period, detailed)).toList();
    return new PeriodFigures(
        total,
        readings.usual(),
        scores.stream().map(readings::score).toList(),
        Stream.concat(charts.usual().stream(), detailed.stream().map(charts::score)).toList(),
        by,
        new ListSlice<>(rows, groups.skipped(), groups.total(), groups.size()),
        tallies.get(2).isTruncated());
  }

  private static Row row(
      Tally.Group group, GroupChoice by, Prices prices, Period period, List<String> scores) {
    Readings readings =
        new Readings(
            Figures.of(group, prices, by.hasOwnCalls()),
            period.chats().in(by.dimension(), group.key()));
    return new Row(
        group.key(),
        Stream.concat(readings.usual().stream(), scores.stream().map(readings::score)).toList());
  }

  private static List<String> mostFrequentFirst(Map<String, ScoreFigures> scores) {
    return scores.entrySet().stream()
        .sorted(Comparator.comparingLong(score -> -score.getValue().count()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
