package dev.turnbook.quality.issues;

import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.parameters.Choices;
import dev.turnbook.query.parameters.Periods;
import dev.turnbook.query.parameters.RawParameters;
import java.time.ZoneId;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which issues a list has, and in which period their occurrences count.
 *
 * @param zone where the days of trends begin
 * @param withEmpty whether to list also the decided issues without a conversation in the period
 */
public record IssueQuery(Set<IssueState> states, TimeRange period, ZoneId zone, boolean withEmpty) {

  public static IssueQuery parse(RawParameters raw) {
    return new IssueQuery(
        raw.text("state").map(IssueQuery::states).orElse(Set.of(IssueState.values())),
        Periods.parse(raw, "from", "to"),
        Periods.zone(raw),
        raw.flag("empty").orElse(false));
  }

  private static Set<IssueState> states(String text) {
    return Stream.of(text.split(",", -1))
        .map(state -> Choices.parse("state", state, IssueState.values()))
        .collect(Collectors.toUnmodifiableSet());
  }
}
