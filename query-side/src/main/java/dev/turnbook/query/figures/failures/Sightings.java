package dev.turnbook.query.figures.failures;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.facts.TimeSlots;
import dev.turnbook.query.figures.sums.MomentTerms;
import dev.turnbook.query.figures.tally.ChatFacts;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.MomentRows;
import dev.turnbook.query.readmodel.ReadModel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Finds a cause's first and latest turns. The index of moments knows them, unless a filter leaves
 * chats out; then they are noted while the chats are read.
 */
final class Sightings {
  private static final int EXAMPLES = 3;
  private static final Comparator<MomentRows.Moment> ORDER =
      Comparator.comparingLong(MomentRows.Moment::atMillis)
          .thenComparing(MomentRows.Moment::conversation);

  private final Map<FailureCause, TreeSet<MomentRows.Moment>> noted = new HashMap<>();
  private final String workspace;
  private final TimeRange period;
  private final int maxCauses;
  private long latestNoted = Long.MIN_VALUE;

  Sightings(String workspace, TimeRange period, int maxCauses) {
    this.workspace = workspace;
    this.period = period;
    this.maxCauses = maxCauses;
  }

  /** Keeps the first moment of each cause, and its latest few. */
  void note(ChatFacts chat) {
    for (Fact fact : chat.facts()) {
      for (Fact.Failure failure : fact.failures()) {
        if (period.contains(fact.atMillis())
            && (noted.size() < maxCauses || noted.containsKey(failure.cause()))) {
          latestNoted = Math.max(latestNoted, fact.atMillis());
          TreeSet<MomentRows.Moment> moments =
              noted.computeIfAbsent(failure.cause(), cause -> new TreeSet<>(ORDER));
          moments.add(new MomentRows.Moment(0, fact.atMillis(), chat.id()));
          if (moments.size() > 1 + EXAMPLES) {
            moments.remove(moments.higher(moments.first()));
          }
        }
      }
    }
  }

  /** The start of the latest turn that has any of these failures. */
  long latestMillis(List<FailureTotal> totals, MomentRows rows) {
    return noted.isEmpty()
        ? totals.stream()
            .flatMap(total -> moments(total, true, 1, rows).stream())
            .mapToLong(MomentRows.Moment::atMillis)
            .max()
            .orElse(period.toMillis())
        : latestNoted;
  }

  /** Empty where the group's chats were deleted since they were counted. */
  Optional<FailureGroup> describe(FailureTotal wording, ReadModel.Rows rows) {
    List<FailureGroup.Example> latest =
        moments(wording, true, EXAMPLES, rows).stream()
            .flatMap(
                moment ->
                    examples(wording, moment, rows).stream()
                        .max(Comparator.comparing(FailureGroup.Example::at))
                        .stream())
            .toList();
    return moments(wording, false, 1, rows).stream()
        .flatMap(moment -> examples(wording, moment, rows).stream())
        .map(FailureGroup.Example::at)
        .min(Comparator.naturalOrder())
        .filter(first -> !latest.isEmpty())
        .map(
            first ->
                new FailureGroup(
                    wording.id(),
                    wording.kind(),
                    wording.name(),
                    requireNonNull(wording.cause().pattern()),
                    wording.count(),
                    wording.conversations(),
                    first,
                    latest.get(0).at(),
                    latest));
  }

  private List<MomentRows.Moment> moments(
      FailureTotal total, boolean latestFirst, int limit, MomentRows rows) {
    TreeSet<MomentRows.Moment> known = noted.get(total.cause());
    return known == null
        ? rows.moments(new MomentTerms(workspace).ofFailure(total.id()), period, latestFirst, limit)
        : (latestFirst ? known.descendingSet() : known).stream().limit(limit).toList();
  }

  private List<FailureGroup.Example> examples(
      FailureTotal wording, MomentRows.Moment moment, ChatRows rows) {
    String id = moment.conversation();
    return rows.headerIn(workspace, id).map(ChatHeader::externalId).stream()
        .flatMap(
            externalId ->
                rows.factsInSlot(id, TimeSlots.of(moment.atMillis())).stream()
                    .filter(fact -> fact.atMillis() == moment.atMillis())
                    .flatMap(fact -> fact.failures().stream())
                    .filter(failure -> failure.cause().equals(wording.cause()))
                    .map(
                        failure ->
                            new FailureGroup.Example(
                                id,
                                externalId,
                                failure.traceId(),
                                failure.spanId(),
                                failure.at(),
                                failure.error())))
        .toList();
  }
}
