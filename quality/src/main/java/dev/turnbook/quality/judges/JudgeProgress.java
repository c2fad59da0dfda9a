package dev.turnbook.quality.judges;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.sync.FailedAttempt;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * What a judge's work keeps in its row: its place in the event log, and its failures. To avoid
 * deadlocks, a transaction writes the feed's job, the judge, its judgements and the job of its
 * calls in that order.
 */
@Component
public record JudgeProgress(Database db, Jobs jobs, EventLog eventLog, Clock clock) {
  static final String FEED_JOB = "judge-feed";
  static final String CALLS_JOB = "judge";

  /** The changes up to {@code position} are in the judge's coverage. */
  record Place(long position, Instant liveSince) {}

  /**
   * @param failures the calls that have failed in a row
   * @param failedChats the conversations in a row that the model refused or answered badly
   * @param resumesAt {@link FailedAttempt#NEVER} while the judge is stopped
   */
  record Health(
      int failures, int failedChats, JudgeView.@Nullable Failure lastFailure, Instant resumesAt) {
    JudgeView.Status statusOf(Judge judge, Instant now) {
      if (judge.liveVersion() == 0) {
        return JudgeView.Status.DRAFT;
      }
      if (judge.schedule().paused()) {
        return JudgeView.Status.PAUSED;
      }
      if (resumesAt.equals(FailedAttempt.NEVER)) {
        return JudgeView.Status.STOPPED;
      }
      return resumesAt.isAfter(now) ? JudgeView.Status.BACKING_OFF : JudgeView.Status.RUNNING;
    }
  }

  /** Read before the transaction that makes a judge live, so that nothing later is missed. */
  Place now() {
    return new Place(eventLog.latestPosition(), clock.instant());
  }

  /** Does nothing to a judge that is live already. */
  void begin(String judge, Place place) {
    db.update(
        "UPDATE judge SET log_position = ?, live_since = ? WHERE id = ? AND log_position IS NULL",
        place.position,
        place.liveSince.toEpochMilli(),
        judge);
  }

  /** Empty for a draft. */
  Optional<Place> place(String judge) {
    return db.sql(
            "SELECT log_position, live_since FROM judge WHERE id = ? AND log_position IS NOT NULL")
        .param(judge)
        .query((row, n) -> new Place(row.getLong(1), Instant.ofEpochMilli(row.getLong(2))))
        .optional();
  }

  /** False if the judge was deleted. */
  boolean advance(String judge, long position) {
    return db.update("UPDATE judge SET log_position = ? WHERE id = ?", position, judge) > 0;
  }

  /** The positions of all workspaces' live judges, by id. */
  Map<String, Long> positions() {
    return db
        .sql("SELECT id, log_position FROM judge WHERE log_position IS NOT NULL")
        .query((row, n) -> Map.entry(row.getString(1), row.getLong(2)))
        .list()
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  Health health(String judge) {
    return db.sql(
            "SELECT failures, last_failure, failed_at, resumes_at, failed_chats FROM judge WHERE id = ?")
        .param(judge)
        .query(
            (row, n) ->
                new Health(
                    row.getInt(1),
                    row.getInt(5),
                    row.getString(2) == null
                        ? null
                        : new JudgeView.Failure(
                            row.getString(2), Instant.ofEpochMilli(row.getLong(3))),
                    Instant.ofEpochMilli(row.getLong(4))))
        .optional()
        .orElse(new Health(0, 0, null, Instant.EPOCH));
  }

  /** Of several calls that fail together, the longest pause counts. */
  void noteFailure(String judge, String cause, Instant resumesAt) {
    long resumes = resumesAt.toEpochMilli();
    db.update(
        """
        UPDATE judge SET failures = failures + 1, last_failure = ?, failed_at = ?,
          resumes_at = CASE WHEN resumes_at < ? THEN ? ELSE resumes_at END WHERE id = ?""",
        cause,
        clock.millis(),
        resumes,
        resumes,
        judge);
  }

  void noteFailedChat(String judge) {
    db.update("UPDATE judge SET failed_chats = failed_chats + 1 WHERE id = ?", judge);
  }

  void noteSuccess(String judge) {
    db.update(
        "UPDATE judge SET failures = 0, failed_chats = 0 WHERE id = ? AND failures > 0", judge);
  }

  void resume(String judge) {
    db.update(
        "UPDATE judge SET failures = 0, failed_chats = 0, resumes_at = 0 WHERE id = ?", judge);
  }

  void planFeed(String judge) {
    jobs.planIfAbsent(new Jobs.Key(FEED_JOB, judge, ""), clock.instant(), "");
  }

  void planCalls(String judge) {
    jobs.plan(new Jobs.Key(CALLS_JOB, judge, ""), clock.instant());
  }

  void cancelFeed(String judge) {
    jobs.cancel(new Jobs.Key(FEED_JOB, judge, ""));
  }

  void cancelCalls(String judge) {
    jobs.cancel(new Jobs.Key(CALLS_JOB, judge, ""));
  }
}
