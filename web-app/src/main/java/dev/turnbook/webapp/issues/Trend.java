package dev.turnbook.webapp.issues;

import dev.turnbook.quality.issues.Issue;
import dev.turnbook.quality.issues.IssueState;
import dev.turnbook.webapp.overview.Chart;
import dev.turnbook.webapp.overview.Charts;
import dev.turnbook.webapp.overview.ChatLinks;
import dev.turnbook.webapp.overview.TimeColumn;
import dev.turnbook.webapp.page.Formats;
import dev.turnbook.webapp.page.PageQuery;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** An issue's occurrences over time, as a small chart in a list or a whole one on its page. */
public record Trend(Issue issue, ZoneId zone) {
  /** Of the small chart, in its own units, in which a column is one wide. */
  public static final int SMALL_HEIGHT = 28;

  /** The least count at the top of the small chart, so that a single occurrence looks small. */
  private static final int LEAST_TOP = 3;

  private static final int LEAST_BAR = 3;
  private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
  private static final DateTimeFormatter DATE =
      DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
  private static final DateTimeFormatter HOUR = DateTimeFormatter.ofPattern("HH:mm");
  private static final DateTimeFormatter DAY_AND_HOUR =
      DateTimeFormatter.ofPattern("d MMM HH:mm", Locale.ENGLISH);

  /** The heights of the small chart's bars, with 0 for a column without any occurrence. */
  public List<Long> bars() {
    long most = Math.max(LEAST_TOP, busiest().occurrences());
    return issue.trend().stream()
        .map(Issue.TrendColumn::occurrences)
        .map(count -> count == 0 ? 0 : Math.max(LEAST_BAR, count * SMALL_HEIGHT / most))
        .toList();
  }

  /** What the small chart shows, in words. */
  public String summary() {
    if (issue.occurrences() == 0) {
      return "No occurrences";
    }
    Issue.TrendColumn last = issue.trend().get(issue.trend().size() - 1);
    return "%s. Peak: %s on %s. Latest: %s on %s."
        .formatted(
            Formats.count(issue.occurrences(), "occurrence"),
            Formats.number(busiest().occurrences()),
            title(busiest()),
            Formats.number(last.occurrences()),
            title(last));
  }

  /** When the first column begins. */
  public String start() {
    return label(issue.trend().get(0), DAY_AND_HOUR);
  }

  public Chart chart() {
    List<TimeColumn> columns = new ArrayList<>();
    Map<Integer, Double> values = new HashMap<>();
    Map<Integer, String> links = new TreeMap<>();
    for (Issue.TrendColumn column : issue.trend()) {
      ChatLinks chats =
          new ChatLinks(
              new PageQuery(issue.filter())
                  .with("turnFrom", column.from().toString())
                  .with("turnTo", column.to().toString()));
      values.put(columns.size(), (double) column.occurrences());
      if (column.occurrences() > 0) {
        links.put(columns.size(), chats.all());
      }
      columns.add(
          new TimeColumn(column.from().toString(), label(column, HOUR), title(column), chats));
    }
    String colour = issue.state() == IssueState.REGRESSED ? "failing" : "main";
    return new Chart(
        "Trend",
        Chart.Form.STACKED_BARS,
        Charts.COUNT,
        columns,
        List.of(new Chart.Series("Occurrences", colour, values)),
        links);
  }

  private Issue.TrendColumn busiest() {
    return Collections.max(issue.trend(), Comparator.comparingLong(Issue.TrendColumn::occurrences));
  }

  private String label(Issue.TrendColumn column, DateTimeFormatter ofHour) {
    return (isHour(column) ? ofHour : DAY).format(column.from().atZone(zone));
  }

  private String title(Issue.TrendColumn column) {
    if (isHour(column)) {
      return label(column, DAY_AND_HOUR);
    }
    String first = DATE.format(column.from().atZone(zone));
    String last = DATE.format(column.to().minusMillis(1).atZone(zone));
    return first.equals(last) ? first : first + " – " + last;
  }

  private static boolean isHour(Issue.TrendColumn column) {
    return Duration.between(column.from(), column.to()).toHours() == 1;
  }
}
