package dev.turnbook.webapp.overview;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.figures.tally.Tally;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.webapp.page.PageQuery;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Something that the Overview can group and compare by. */
public record GroupChoice(Dimension dimension, String title) {

  public static final List<GroupChoice> ALL =
      List.of(
          new GroupChoice(Dimension.AGENT_VERSION, "Version"),
          new GroupChoice(Dimension.AGENT_NAME, "Agent"),
          new GroupChoice(Dimension.MODEL, "Model"),
          new GroupChoice(Dimension.TOOL, "Tool"),
          new GroupChoice(Dimension.ENVIRONMENT, "Environment"),
          new GroupChoice(Dimension.CHANNEL, "Channel"),
          new GroupChoice(Dimension.INTENT, "Intent"),
          new GroupChoice(Dimension.TOPIC, "Topic"),
          new GroupChoice(Dimension.USER_ID, "User"),
          new GroupChoice(Dimension.FRAMEWORK, "Framework"));

  /** The one that {@code by} names, or the first. */
  static GroupChoice of(PageQuery query) {
    return ALL.stream()
        .filter(choice -> !query.has("by") || choice.field().equals(query.get("by")))
        .findFirst()
        .orElseThrow(
            () ->
                new FieldProblem(
                    "by", "There are no groups by %s.".formatted(Refusal.quote(query.get("by")))));
  }

  public String field() {
    return dimension.field();
  }

  public String noun() {
    return title.toLowerCase(Locale.ROOT);
  }

  Grouping grouping() {
    return new Grouping.ByDimension(dimension);
  }

  boolean hasOwnCalls() {
    return dimension == Dimension.MODEL || dimension == Dimension.TOOL;
  }

  /** A tally's groups, with the most turns first. */
  static List<Tally.Group> busiestFirst(Tally tally) {
    return tally.groups().stream()
        .sorted(Comparator.comparingLong(group -> -group.sums().get(Sums.Count.TURNS)))
        .toList();
  }
}
