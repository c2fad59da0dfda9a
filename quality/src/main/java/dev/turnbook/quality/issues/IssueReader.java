package dev.turnbook.quality.issues;

import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Refusal;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads one issue: its counts from the occurrences, and its words from chats that still exist. */
@Component
record IssueReader(ReadModel readModel, Regressions regressions) {

  /** How the issues of one answer are read. */
  record Context(
      String workspace, IssueDecisions decisions, TimeRange period, TrendAxis axis, int examples) {}

  /** The id of the issue that has this cause. */
  String requireIssue(String workspace, String cause, IssueDecisions decisions) {
    if (!exists(workspace, cause, decisions)) {
      throw Refusal.notFound("No issue of this workspace has the id " + Refusal.quote(cause));
    }
    return decisions.issueOf(cause);
  }

  /** Whether the cause has occurred, or anything was decided about it. */
  boolean exists(String workspace, String cause, IssueDecisions decisions) {
    return cause.matches(FailureCause.ID_FORM)
        && (decisions.isDecided(cause) || hasOccurred(workspace, List.of(cause)));
  }

  boolean hasOccurred(String workspace, List<String> causes) {
    return readModel.read(
        rows -> causes.stream().anyMatch(cause -> latest(workspace, cause, rows).isPresent()));
  }

  /** The times of each cause's first and last occurrence. */
  List<Instant> ends(String workspace, List<String> causes) {
    return readModel.read(
        rows ->
            causes.stream()
                .flatMap(
                    cause ->
                        Stream.concat(
                            rows
                                .firstOccurrences(
                                    workspace, OccurrenceRows.causeNumber(cause), TimeRange.ALL, 1)
                                .stream(),
                            latest(workspace, cause, rows).stream()))
                .map(occurrence -> Instant.ofEpochMilli(occurrence.atMillis()))
                .toList());
  }

  Issue read(Context context, String id) {
    Instant regressedAt =
        regressions.firstOf(context.workspace, id, context.decisions).orElse(null);
    return readModel.read(rows -> read(context, id, regressedAt, rows));
  }

  private static Issue read(
      Context context, String id, @Nullable Instant regressedAt, ReadModel.Rows rows) {
    List<String> causeIds = context.decisions.causesOf(id);
    IssueTally tally = new IssueTally(context.axis, context.examples);
    for (String cause : causeIds) {
      rows.forEachOccurrence(
          context.workspace, OccurrenceRows.causeNumber(cause), context.period, tally::add);
    }
    List<Issue.Cause> causes =
        causeIds.stream().map(cause -> cause(context.workspace, cause, tally, rows)).toList();
    Issue.Cause leading =
        causes.stream().filter(cause -> cause.kind() != null).findFirst().orElse(causes.get(0));
    CauseDecision decision = context.decisions.of(id);
    // A title without conversations is about to be deleted, and is not shown meanwhile.
    CauseDecision.OwnTitle title = leading.kind() == null ? null : decision.title();
    return new Issue(
        id,
        title == null ? leading.title() : title.text(),
        title != null,
        regressedAt == null ? decision.state() : IssueState.REGRESSED,
        leading.kind(),
        tally.occurrences(),
        tally.reach().conversations(),
        tally.users(),
        tally.reach().first(),
        tally.reach().last(),
        decision.resolvedAt(),
        regressedAt,
        causes,
        filter(causeIds, context.period),
        tally.versions(),
        tally.trend(),
        tally.latest().stream()
            .flatMap(occurrence -> Sighting.of(occurrence, rows).stream())
            .map(Sighting::example)
            .toList());
  }

  private static Issue.Cause cause(
      String workspace, String id, IssueTally tally, ReadModel.Rows rows) {
    return latest(workspace, id, rows)
        .flatMap(occurrence -> Sighting.of(occurrence, rows))
        .map(seen -> new Issue.Cause(id, seen.kind(), seen.title(), tally.occurrencesOf(id)))
        .orElse(new Issue.Cause(id, null, IssueTitles.GONE, 0));
  }

  private static Optional<OccurrenceRows.Occurrence> latest(
      String workspace, String cause, OccurrenceRows rows) {
    return rows.occurrences(workspace, OccurrenceRows.causeNumber(cause), TimeRange.ALL, 1).stream()
        .findFirst();
  }

  private static Map<String, String> filter(List<String> causes, TimeRange period) {
    Map<String, String> filter = new LinkedHashMap<>();
    filter.put("cause", String.join(",", causes));
    Optional.ofNullable(period.from()).ifPresent(from -> filter.put("turnFrom", from.toString()));
    Optional.ofNullable(period.to()).ifPresent(to -> filter.put("turnTo", to.toString()));
    return filter;
  }
}
