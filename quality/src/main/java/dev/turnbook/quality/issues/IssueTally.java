package dev.turnbook.quality.issues;

import com.google.common.base.Strings;
import com.google.common.collect.Comparators;
import dev.turnbook.query.readmodel.OccurrenceRows;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/** Adds up the occurrences of one issue, in any order. */
final class IssueTally {
  private static final int MAX_VERSIONS_COUNTED = 1000;
  private static final int MAX_VERSIONS_SHOWN = 20;

  private static final Comparator<OccurrenceRows.Occurrence> BY_TIME =
      Comparator.comparingLong(OccurrenceRows.Occurrence::atMillis)
          .thenComparing(OccurrenceRows.Occurrence::conversation)
          .thenComparingLong(OccurrenceRows.Occurrence::cause);

  private final TrendAxis axis;
  private final int examples;
  private final long[] trend;
  private final Reach reach = new Reach();
  private final DistinctCount users = new DistinctCount();
  private final Map<Long, Long> byCause = new HashMap<>();
  private final Map<Optional<String>, Issue.AgentVersion> byVersion = new HashMap<>();
  private final Map<String, OccurrenceRows.Occurrence> latestByConversation = new HashMap<>();

  IssueTally(TrendAxis axis, int examples) {
    this.axis = axis;
    this.examples = examples;
    trend = new long[axis.columns()];
  }

  void add(OccurrenceRows.Occurrence occurrence) {
    reach.add(occurrence);
    if (occurrence.user() != 0) {
      users.add(occurrence.user());
    }
    trend[axis.columnOf(occurrence.atMillis())] += occurrence.count();
    byCause.merge(occurrence.cause(), (long) occurrence.count(), Long::sum);
    addToVersion(occurrence);
    latestByConversation.merge(
        occurrence.conversation(),
        occurrence,
        (one, other) -> Comparators.max(one, other, BY_TIME));
    if (latestByConversation.size() > examples) {
      latestByConversation.remove(
          Collections.min(latestByConversation.values(), BY_TIME).conversation());
    }
  }

  Reach reach() {
    return reach;
  }

  int users() {
    return users.count();
  }

  long occurrences() {
    return LongStream.of(trend).sum();
  }

  long occurrencesOf(String cause) {
    return byCause.getOrDefault(OccurrenceRows.causeNumber(cause), 0L);
  }

  List<Issue.TrendColumn> trend() {
    return axis.with(trend);
  }

  List<Issue.AgentVersion> versions() {
    return byVersion.values().stream()
        .sorted(
            Comparator.<Issue.AgentVersion>comparingLong(each -> -each.occurrences())
                .thenComparing(each -> Strings.nullToEmpty(each.version())))
        .limit(MAX_VERSIONS_SHOWN)
        .toList();
  }

  /** The last occurrence in each of the latest conversations, latest first. */
  List<OccurrenceRows.Occurrence> latest() {
    return latestByConversation.values().stream().sorted(BY_TIME.reversed()).toList();
  }

  private void addToVersion(OccurrenceRows.Occurrence occurrence) {
    Optional<String> key = Optional.ofNullable(occurrence.agentVersion());
    if (byVersion.size() < MAX_VERSIONS_COUNTED || byVersion.containsKey(key)) {
      byVersion.merge(
          key,
          new Issue.AgentVersion(
              occurrence.agentVersion(),
              occurrence.count(),
              Instant.ofEpochMilli(occurrence.atMillis())),
          (sum, more) ->
              new Issue.AgentVersion(
                  sum.version(),
                  sum.occurrences() + more.occurrences(),
                  Comparators.max(sum.lastSeen(), more.lastSeen())));
    }
  }
}
