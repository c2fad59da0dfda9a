package dev.turnbook.query.figures.facts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.turnbook.query.price.ChargeSums;
import dev.turnbook.reader.turn.ToolNames;
import java.util.Collection;
import java.util.List;

/**
 * What a chat's header keeps of its facts.
 *
 * @param turns those that figures count, which for an import without traces are its exchanges
 * @param actions the tool calls that may have changed something, or tried to
 * @param failures failed steps, and turns that failed outside their steps
 * @param firstSlot of any fact; greater than {@code lastSlot} while there is none
 * @param endMillis the latest end of a turn
 */
public record FactSummary(
    Standing standing,
    long turns,
    long actions,
    long failures,
    long firstSlot,
    long lastSlot,
    long endMillis,
    List<ChargeSums.Line> charges) {

  public static final FactSummary EMPTY = empty(Standing.UNCOUNTED);

  public static FactSummary empty(Standing standing) {
    return new FactSummary(standing, 0, 0, 0, 1, 0, Long.MIN_VALUE, List.of());
  }

  @JsonIgnore
  public boolean isEmpty() {
    return firstSlot > lastSlot;
  }

  /** Taking facts away, with a sign of -1, leaves the slots and the end as they are. */
  public FactSummary plus(Collection<Fact> facts, int sign) {
    long allTurns = turns;

    long allActions = actions;
    long allFailures = failures;
    long first = isEmpty() ? Long.MAX_VALUE : firstSlot;
    long last = isEmpty() ? Long.MIN_VALUE : lastSlot;
    long end = endMillis;
    ChargeSums sums = new ChargeSums(charges);
    for (Fact fact : facts) {
      first = Math.min(first, fact.slot());
      last = Math.max(last, fact.slot());

      for (Fact.Call call : fact.toolCalls()) {
        allActions += ToolNames.mayAct(call.name()) ? sign : 0;
      }
      allFailures += (long) sign * fact.failures().size();
      fact.charges().forEach(charge -> sums.add(charge, fact.atMillis(), sign));
      if (fact.kind() == Fact.Kind.TURN) {
        allTurns += sign;
        end = Math.max(end, fact.atMillis() + requireNonNullElse(fact.millis(), 0L));
      }
    }
    return facts.isEmpty()
        ? this
        : new FactSummary(
            standing, allTurns, allActions, allFailures, first, last, end, sums.lines());
  }
}
