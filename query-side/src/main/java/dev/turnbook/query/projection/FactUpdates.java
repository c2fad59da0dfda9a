package dev.turnbook.query.projection;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FactMaker;
import dev.turnbook.query.figures.facts.FactSummary;
import dev.turnbook.query.figures.facts.JudgeScores;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.figures.sums.FigureChanges;
import dev.turnbook.query.figures.sums.Presence;
import dev.turnbook.query.readmodel.FactRows;
import dev.turnbook.query.readmodel.OccurrenceRows;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Keeps one chat's facts in step with its turns, and notes what that changes in the figures. */
record FactUpdates(
    FactRows.Editor rows,
    FigureChanges changes,
    String workspace,
    String conversation,
    FactSummary before) {

  /** Puts these in the place of all the chat's facts. */
  FactSummary replaceAll(Standing standing, List<Fact> facts) {
    Map<Long, List<Fact>> old = bySlot(before.isEmpty() ? List.of() : rows.facts(conversation));
    return replaceAll(standing, old, bySlot(facts));
  }

  /**
   * Replaces the facts of some traces, for a chat that is new or keeps its standing. It reads only
   * the slots of those traces, unless the chat enters or leaves a series there.
   */
  FactSummary replaceOfTraces(Standing standing, List<ChangedTrace> traces, FactMaker maker) {
    Set<String> traceIds = new HashSet<>();
    Set<Long> slots = new TreeSet<>();
    List<Fact> facts = new ArrayList<>();
    for (ChangedTrace trace : traces) {
      traceIds.add(trace.now().traceId());
      slots.addAll(trace.oldSlots());
      facts.addAll(trace.facts(maker));
    }
    facts.forEach(fact -> slots.add(fact.slot()));
    List<Fact> stored =
        slots.stream()
            .filter(slot -> slot >= before.firstSlot() && slot <= before.lastSlot())
            .flatMap(slot -> rows.factsInSlot(conversation, slot).stream())
            .toList();
    Map<Boolean, List<Fact>> byReplaced =
        stored.stream()
            .collect(Collectors.partitioningBy(fact -> traceIds.contains(fact.traceId())));
    List<Fact> replaced = requireNonNull(byReplaced.get(true));
    List<Fact> edited =
        Stream.concat(requireNonNull(byReplaced.get(false)).stream(), facts.stream()).toList();

    boolean hasAll =
        before.isEmpty()
            || (before.firstSlot() == before.lastSlot() && slots.contains(before.firstSlot()));
    if (hasAll) {
      return replaceAll(standing, bySlot(stored), bySlot(edited));
    }
    FactSummary none = FactSummary.empty(standing);
    if (none.plus(facts, 1).endMillis() >= none.plus(replaced, 1).endMillis()
        && Presence.of(Standing.CONVERSATION, stored)
            .equals(Presence.of(Standing.CONVERSATION, edited))) {
      save(standing, bySlot(stored), bySlot(edited));
      return before.plus(replaced, -1).plus(facts, 1);
    }
    Map<Long, List<Fact>> old = bySlot(rows.facts(conversation));
    Map<Long, List<Fact>> now = new TreeMap<>(old);
    now.keySet().removeAll(slots);
    now.putAll(bySlot(edited));
    return replaceAll(standing, old, now);
  }

  private FactSummary replaceAll(
      Standing standing, Map<Long, List<Fact>> old, Map<Long, List<Fact>> now) {
    save(standing, old, now);
    List<Fact> facts = flat(now);
    changes.move(
        workspace,
        conversation,
        Presence.of(before.standing(), flat(old)),
        Presence.of(standing, facts));
    return FactSummary.empty(standing).plus(facts, 1);
  }

  private void save(Standing standing, Map<Long, List<Fact>> old, Map<Long, List<Fact>> now) {
    for (long slot : Sets.union(old.keySet(), now.keySet())) {
      List<Fact> was = old.getOrDefault(slot, List.of());
      List<Fact> is = now.getOrDefault(slot, List.of());
      int same = 0;
      while (same < Math.min(was.size(), is.size()) && was.get(same).equals(is.get(same))) {
        same++;
      }
      if (same < Math.max(was.size(), is.size())) {
        rows.saveFacts(conversation, slot, is);
      }
      int counted = standing == before.standing() ? same : 0;
      changes.addFacts(workspace, before.standing(), was.subList(counted, was.size()), -1);
      changes.addFacts(workspace, standing, is.subList(counted, is.size()), 1);
      changes.replaceOccurrences(
          workspace, failures(before.standing(), was), failures(standing, is));
    }
  }

  private Set<OccurrenceRows.Occurrence> failures(Standing standing, List<Fact> facts) {
    List<OccurrenceRows.Occurrence> found = new ArrayList<>();
    for (Fact fact : standing == Standing.CONVERSATION ? facts : List.<Fact>of()) {
      for (Fact.Failure failure : fact.failures()) {
        found.add(
            OccurrenceRows.Occurrence.of(
                failure.cause(), fact.atMillis(), conversation, fact.labels()));
      }
      for (Fact.Scored score : fact.scores()) {
        Fact.JudgedTurn turn = score.failedTurn();
        if (turn != null) {
          found.add(
              OccurrenceRows.Occurrence.of(
                  JudgeScores.causeOf(score), turn.atMillis(), conversation, turn.labels()));
        }
      }
    }
    return OccurrenceRows.Occurrence.summed(found);
  }

  private static Map<Long, List<Fact>> bySlot(List<Fact> facts) {
    return facts.stream()
        .sorted(Fact.ORDER)
        .collect(Collectors.groupingBy(Fact::slot, TreeMap::new, Collectors.toList()));
  }

  private static List<Fact> flat(Map<Long, List<Fact>> bySlot) {
    return bySlot.values().stream().flatMap(List::stream).toList();
  }
}
