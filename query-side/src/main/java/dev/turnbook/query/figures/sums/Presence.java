package dev.turnbook.query.figures.sums;

import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.figures.facts.TimeSlots;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** Where some facts of one chat put it: in which series, in which slots, and at which moments. */
public record Presence(Map<Series, NavigableSet<Long>> slots, Set<Moment> moments) {
  /** An entry of the index that finds the chats behind a figure; see {@link MomentTerms}. */
  record Moment(Series series, long atMillis) {}

  public static Presence of(Standing standing, Collection<Fact> facts) {
    Presence presence = new Presence(new HashMap<>(), new HashSet<>());
    for (Fact fact : facts) {
      if (fact.isActivity()) {
        for (Dimension dimension : standing.dimensions()) {
          if (dimension.isSummed()) {
            dimension.keysOf(fact).forEach(key -> presence.add(new Series(dimension, key), fact));
          }
        }
      }
    }
    return presence;
  }

  private void add(Series series, Fact fact) {
    slots.computeIfAbsent(series, absent -> new TreeSet<>()).add(fact.slot());
    moments.add(
        new Moment(
            MomentTerms.indexedAs(series),
            series.dimension().countsFailures()
                ? fact.atMillis()
                : TimeSlots.startMillis(fact.slot())));
  }
}
