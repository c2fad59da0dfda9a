package dev.turnbook.query.figures.sums;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import dev.turnbook.query.figures.facts.Dimension;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.Series;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.readmodel.MomentRows;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.RowJson;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Gathers what one update of the read model changes in the sums and in the indexes of moments and
 * occurrences.
 */
public final class FigureChanges {
  private record Place(Series series, long slot) {}

  private final Map<String, Map<Place, Sums>> byWorkspace = new HashMap<>();
  private final List<MomentRows.Moment> added = new ArrayList<>();
  private final List<MomentRows.Moment> removed = new ArrayList<>();

  private final ListMultimap<String, OccurrenceRows.Occurrence> addedOccurrences =
      ArrayListMultimap.create();
  private final ListMultimap<String, OccurrenceRows.Occurrence> removedOccurrences =
      ArrayListMultimap.create();

  public void replaceOccurrences(
      String workspace,
      Set<OccurrenceRows.Occurrence> before,
      Set<OccurrenceRows.Occurrence> after) {
    removedOccurrences.putAll(workspace, Sets.difference(before, after));
    addedOccurrences.putAll(workspace, Sets.difference(after, before));
  }

  /** A sign of -1 takes the facts away. */
  public void addFacts(String workspace, Standing standing, Collection<Fact> facts, int sign) {
    for (Fact fact : facts) {
      for (Dimension dimension : standing.dimensions()) {
        if (dimension.isSummed()) {
          for (String key : dimension.keysOf(fact)) {
            Series series = new Series(dimension, key);
            sums(workspace, series, fact.slot()).add(fact, series, sign);
          }
        }
      }
    }
  }

  /** Both must be of all of the chat's facts. */
  public void move(String workspace, String conversation, Presence before, Presence after) {
    for (Series series : Sets.union(before.slots().keySet(), after.slots().keySet())) {
      Set<Long> old = before.slots().getOrDefault(series, Collections.emptyNavigableSet());
      Set<Long> now = after.slots().getOrDefault(series, Collections.emptyNavigableSet());
      if (!old.equals(now)) {
        Map<Long, Optional<Long>> oldVisits = visits(old);
        Map<Long, Optional<Long>> newVisits = visits(now);
        Sets.difference(oldVisits.entrySet(), newVisits.entrySet())
            .forEach(visit -> addVisit(workspace, series, visit, -1));
        Sets.difference(newVisits.entrySet(), oldVisits.entrySet())
            .forEach(visit -> addVisit(workspace, series, visit, 1));
      }
    }
    MomentTerms terms = new MomentTerms(workspace);
    Function<Presence.Moment, MomentRows.Moment> row =
        moment -> new MomentRows.Moment(terms.of(moment.series()), moment.atMillis(), conversation);
    Sets.difference(before.moments(), after.moments()).stream().map(row).forEach(removed::add);
    Sets.difference(after.moments(), before.moments()).stream().map(row).forEach(added::add);
  }

  public void save(ReadModel.RowEditor rows) {
    removed.forEach(rows::removeMoment);
    added.forEach(rows::addMoment);
    removedOccurrences.forEach(rows::removeOccurrence);
    addedOccurrences.forEach(rows::addOccurrence);
    byWorkspace.forEach(
        (workspace, places) -> {
          List<Cell> cells =
              places.entrySet().stream()
                  .filter(place -> !place.getValue().isEmpty())
                  .map(
                      place ->
                          new Cell(place.getKey().series, place.getKey().slot, place.getValue()))
                  .toList();
          if (!cells.isEmpty()) {
            rows.addPendingSums(workspace, RowJson.write(new PendingSums(workspace, cells)));
          }
        });
  }

  /** Each of some slots in order, with the one before it. */
  private static Map<Long, Optional<Long>> visits(Set<Long> slots) {
    Map<Long, Optional<Long>> visits = new HashMap<>();
    Optional<Long> previous = Optional.empty();
    for (long slot : slots) {
      visits.put(slot, previous);
      previous = Optional.of(slot);
    }
    return visits;
  }

  private void addVisit(
      String workspace, Series series, Map.Entry<Long, Optional<Long>> visit, int sign) {
    Sums sums = sums(workspace, series, visit.getKey());
    visit
        .getValue()
        .ifPresentOrElse(
            previous -> sums.returning().add(previous, sign),
            () -> sums.add(Sums.Count.NEW_CONVERSATIONS, sign));
  }

  private Sums sums(String workspace, Series series, long slot) {
    return byWorkspace
        .computeIfAbsent(workspace, absent -> new HashMap<>())
        .computeIfAbsent(new Place(series, slot), absent -> Sums.empty());
  }
}
