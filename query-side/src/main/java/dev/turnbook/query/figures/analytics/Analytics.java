package dev.turnbook.query.figures.analytics;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.base.Strings;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.query.figures.tally.FigureReader;
import dev.turnbook.query.figures.tally.Grouping;
import dev.turnbook.query.figures.tally.Tally;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gives the figures of a period, in total and by group. */
@Component
public record Analytics(FigureReader reader, WorkspacePrices prices) {
  private static final int MAX_GROUPS = 1000;

  /** The figures of one key, which is null for whatever has no value. */
  public record Group(@Nullable String key, @JsonUnwrapped Figures figures) {}

  /** The total is whole even where groups were left out. */
  public record Result(Figures total, List<Group> groups, boolean truncated) {}

  public Figures total(String workspace, FigureQuery query) {
    return analyse(workspace, Grouping.none(), query).total;
  }

  public Result analyse(String workspace, Grouping by, FigureQuery query) {
    Prices inForce = prices.of(workspace);
    List<Grouping> groupings = new ArrayList<>(new LinkedHashSet<>(List.of(Grouping.none(), by)));
    // A framework that cannot be read at all makes no conversations, and must show all the same.
    boolean withWordless = by.dimension() == Dimension.FRAMEWORK;
    if (withWordless) {
      groupings.add(new Grouping.ByDimension(Dimension.WORDLESS_FRAMEWORK));
    }
    List<Tally> tallies =
        reader.count(workspace, query, inForce, groupings, MAX_GROUPS, chat -> {});
    Tally total = tallies.get(0);
    Tally grouped = tallies.get(groupings.indexOf(by));
    if (withWordless) {
      for (Tally.Group wordless : tallies.get(tallies.size() - 1).groups()) {
        total.addWithoutConversations(GroupKeys.NONE, wordless.sums());
        grouped.addWithoutConversations(wordless.key(), wordless.sums());
      }
    }
    boolean withCalls = by.dimension() == Dimension.MODEL || by.dimension() == Dimension.TOOL;
    return new Result(
        Figures.of(total.onlyGroup(), inForce, false),
        grouped.groups().stream()
            .map(
                group ->
                    new Group(
                        Strings.emptyToNull(group.key()), Figures.of(group, inForce, withCalls)))
            .toList(),
        tallies.stream().anyMatch(Tally::isTruncated));
  }
}
