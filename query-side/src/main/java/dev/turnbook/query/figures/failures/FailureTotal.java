package dev.turnbook.query.figures.failures;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.sums.Sums;
import dev.turnbook.query.figures.tally.Tally;
import java.util.Comparator;
import java.util.List;

/** How often something failed, and in how many conversations. */
public record FailureTotal(
    String id, @JsonIgnore FailureCause cause, long count, long conversations) {
  /** The most frequent first. */
  static List<FailureTotal> ranked(Tally tally) {
    return tally.groups().stream()
        .map(
            group ->
                new FailureTotal(
                    FailureCause.idOf(group.key()),
                    FailureCause.ofKey(group.key()),
                    group.sums().get(Sums.Count.CALLS),
                    group.conversations()))
        .sorted(
            Comparator.comparingLong(FailureTotal::count)
                .reversed()
                .thenComparing(FailureTotal::id))
        .toList();
  }

  @JsonProperty
  public String kind() {
    return cause.kind();
  }

  @JsonProperty
  public String name() {
    return cause.name();
  }
}
