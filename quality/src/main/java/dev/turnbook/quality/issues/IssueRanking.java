package dev.turnbook.quality.issues;

import dev.turnbook.query.readmodel.OccurrenceRows;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds one page of a list in one pass over the occurrences. They come cause by cause, so only the
 * cause under way, the decided issues and the best few of the others are held.
 */
final class IssueRanking {
  private final IssueQuery query;
  private final IssueDecisions decisions;
  private final @Nullable IssueRank after;
  private final int limit;
  private final TreeMap<IssueRank, Reach> best = new TreeMap<>(IssueRank.ORDER);
  private final Map<IssueState, Long> counts = new EnumMap<>(IssueState.class);
  private final Map<String, Reach> decided = new HashMap<>();
  private @Nullable CauseUnderWay current;

  private record CauseUnderWay(long number, String issue, Reach reach) {}

  IssueRanking(IssueQuery query, IssueDecisions decisions, @Nullable IssueRank after, int limit) {
    this.query = query;
    this.decisions = decisions;
    this.after = after;
    this.limit = limit;
    Stream.of(IssueState.values()).forEach(state -> counts.put(state, 0L));
    if (query.withEmpty()) {
      decisions.issues().forEach(issue -> decided.put(issue, new Reach()));
    }
  }

  void add(OccurrenceRows.Occurrence occurrence) {
    if (current == null || current.number != occurrence.cause()) {
      endCause();
      String issue = decisions.issueOf(occurrence.causeId());
      Reach reach =
          decisions.isDecided(issue)
              ? decided.computeIfAbsent(issue, absent -> new Reach())
              : new Reach();
      current = new CauseUnderWay(occurrence.cause(), issue, reach);
    }
    current.reach.add(occurrence);
  }

  /** Call it once, after the last occurrence. It asks only about issues that may have regressed. */
  void finish(Predicate<String> hasRegressed) {
    endCause();
    decided.forEach(
        (issue, reach) -> {
          CauseDecision decision = decisions.of(issue);
          boolean regressed = mayHaveRegressed(decision, reach) && hasRegressed.test(issue);
          offer(issue, regressed ? IssueState.REGRESSED : decision.state(), reach);
        });
    decided.clear();
  }

  List<IssueRank> ranks() {
    return List.copyOf(best.keySet());
  }

  Collection<Reach> reaches() {
    return best.values();
  }

  /** Of all the period's issues, whichever states the query asks for. */
  Map<IssueState, Long> counts() {
    return counts;
  }

  private boolean mayHaveRegressed(CauseDecision decision, Reach reach) {
    Instant resolvedAt = decision.resolvedAt();
    Instant last = reach.last();
    return resolvedAt != null
        && (last == null || last.isAfter(resolvedAt) || query.period().to() != null);
  }

  private void endCause() {
    if (current != null && !decisions.isDecided(current.issue)) {
      offer(current.issue, IssueState.OPEN, current.reach);
    }
  }

  private void offer(String issue, IssueState state, Reach reach) {
    counts.merge(state, 1L, Long::sum);
    IssueRank rank = new IssueRank(state, reach.conversations(), issue);
    if (query.states().contains(state)
        && (after == null || IssueRank.ORDER.compare(rank, after) > 0)) {
      best.put(rank, reach);
      if (best.size() > limit) {
        best.pollLastEntry();
      }
    }
  }
}
