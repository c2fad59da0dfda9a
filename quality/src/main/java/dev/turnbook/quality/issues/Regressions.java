package dev.turnbook.quality.issues;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.turnbook.application.alerts.RegressedIssues;
import dev.turnbook.query.conversation.ConversationFilter;
import dev.turnbook.query.conversation.ConversationScan;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.readmodel.OccurrenceRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.signals.SignalKind;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/**
 * Finds where resolved issues occurred again. An occurrence counts only if its turn began after the
 * issue was resolved and its chat changed after that too. The first keeps a backfill of old chats
 * from counting, and the second a turn that a fast clock had stamped ahead.
 */
@Component
record Regressions(ReadModel readModel, DecisionStore store, ConversationScan scan, Clock clock)
    implements RegressedIssues {
  private static final int ROWS_PER_READ = 100;
  private static final String NO_REPLY =
      new FailureCause(SignalKind.NO_REPLY.label(), "", null).id();

  /** An app that imports after every message has a missing reply until its agent has answered. */
  private static final Duration TIME_TO_REPLY = Duration.ofSeconds(30);

  /** {@code at} is the turn's start, or the chat's last change if the turn is stamped later. */
  private record Recurrence(String conversation, Instant at) {}

  private record Batch(List<OccurrenceRows.Occurrence> read, List<Recurrence> found) {}

  /** When the issue first occurred after it was resolved. */
  Optional<Instant> firstOf(String workspace, String issue, IssueDecisions decisions) {
    return decisions.causesOf(issue).stream()
        .flatMap(
            cause ->
                Optional.ofNullable(decisions.resolvedAt(cause))
                    .flatMap(resolvedAt -> first(workspace, cause, resolvedAt, any -> true))
                    .stream())
        .min(Comparator.naturalOrder());
  }

  @Override
  public List<String> since(String workspace, Instant start, ConversationFilter filter) {
    IssueDecisions decisions = store.of(workspace);
    List<String> wanted = filter.signal().causes();
    Predicate<List<String>> anyMatches =
        chats ->
            filter.equals(ConversationFilter.ALL) || scan.among(workspace, filter, chats).hasNext();
    Predicate<String> recurs =
        cause ->
            Optional.ofNullable(decisions.resolvedAt(cause))
                .flatMap(at -> first(workspace, cause, Comparators.max(at, start), anyMatches))
                .isPresent();
    return decisions.issues().stream()
        .filter(
            issue ->
                decisions.causesOf(issue).stream()
                    .filter(cause -> wanted.isEmpty() || wanted.contains(cause))
                    .anyMatch(recurs))
        .toList();
  }

  /** The earliest time in the first batch of recurrences whose conversations are accepted. */
  private Optional<Instant> first(
      String workspace, String cause, Instant after, Predicate<List<String>> accepts) {
    Instant from = after.plusMillis(1);
    int limit = ROWS_PER_READ;
    while (true) {
      Batch batch = read(workspace, cause, from, limit, after);
      if (!batch.found.isEmpty()
          && accepts.test(batch.found.stream().map(Recurrence::conversation).distinct().toList())) {
        return batch.found.stream().map(Recurrence::at).min(Comparator.naturalOrder());
      }
      if (batch.read.size() < limit) {
        return Optional.empty();
      }
      // The last millisecond is read again, since it may have more rows.
      Instant last = Instant.ofEpochMilli(batch.read.get(limit - 1).atMillis());
      limit = last.equals(from) ? 2 * limit : ROWS_PER_READ;
      from = last;
    }
  }

  private Batch read(String workspace, String cause, Instant from, int limit, Instant after) {
    return readModel.read(
        rows -> {
          List<OccurrenceRows.Occurrence> read =
              rows.firstOccurrences(
                  workspace, OccurrenceRows.causeNumber(cause), TimeRange.of(from, null), limit);
          Map<String, Instant> changedAt = new HashMap<>();
          for (List<OccurrenceRows.Occurrence> some : Lists.partition(read, ROWS_PER_READ)) {
            rows.headersOf(Lists.transform(some, OccurrenceRows.Occurrence::conversation))
                .forEach(chat -> changedAt.put(chat.id(), chat.activity().at()));
          }
          List<Recurrence> found = new ArrayList<>();
          for (OccurrenceRows.Occurrence each : read) {
            long changed = changedAt.getOrDefault(each.conversation(), after).toEpochMilli();
            Instant at = Instant.ofEpochMilli(Math.min(each.atMillis(), changed));
            boolean mayStillReply =
                cause.equals(NO_REPLY) && changed > clock.millis() - TIME_TO_REPLY.toMillis();
            if (at.isAfter(after) && !mayStillReply) {
              found.add(new Recurrence(each.conversation(), at));
            }
          }
          return new Batch(read, found);
        });
  }
}
