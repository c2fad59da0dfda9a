package dev.turnbook.quality.judges;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.sync.FailedAttempt;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.shared.failure.Failures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Decides what a failed call means for its conversation and for its judge. */
@Component
class CallFailures {
  private static final Logger log = LoggerFactory.getLogger(CallFailures.class);
  private static final BackOff BACK_OFF =
      new BackOff(Duration.ofSeconds(5), Duration.ofMinutes(15));
  private static final int MAX_PASSING_FAILURES = 5;
  private static final int MAX_BAD_ANSWERS = 2;

  /** So many in a row mean that the model cannot do the task, while every call is billed. */
  private static final int MAX_FAILED_CHATS = 10;

  private final Database db;
  private final Judgements judgements;
  private final JudgeProgress progress;
  private final Clock clock;

  CallFailures(Database db, Judgements judgements, JudgeProgress progress, Clock clock) {
    this.db = db;
    this.judgements = judgements;
    this.progress = progress;
    this.clock = clock;
  }

  /** One at a time, so that calls which fail together are logged once. */
  synchronized void note(JudgeCall call, ModelFailure failure) {
    db.inTransaction(() -> decide(call.judge().id(), call.row(), failure));
  }

  /**
   * A fault of Turnbook's own may strike every call after it was billed, so the judge backs off.
   */
  synchronized void noteFault(JudgeCall call, RuntimeException fault) {
    Judgements.Row row = call.row();
    log.warn(
        "Judge {} failed on conversation {}: {}",
        row.judge(),
        row.conversation(),
        Failures.describe(fault));
    db.inTransaction(
        () ->
            backOff(
                row,
                progress.health(row.judge()),
                "Judging failed; the server's log has the cause",
                Duration.ZERO));
  }

  void notePassing(Judgements.Row row, String cause) {
    if (row.passingFailures() + 1 < MAX_PASSING_FAILURES) {
      judgements.markTried(row, cause, row.passingFailures() + 1, row.badAnswers());
    } else {
      judgements.markFailed(row, cause);
    }
  }

  private void decide(String judge, Judgements.Row row, ModelFailure failure) {
    String cause = failure.detail();
    JudgeProgress.Health health = progress.health(judge);
    switch (failure.kind()) {
      case PASSING -> backOff(row, health, cause, failure.retryAfter().orElse(Duration.ZERO));
      case SET_UP -> {
        noteOnJudge(judge, health, cause, FailedAttempt.NEVER);
        // A proxy may refuse this one conversation, which must not stop the judge for good.
        notePassing(row, cause);
      }
      case REFUSED -> failChat(row, health, cause);
      case BAD_ANSWER -> {
        if (row.badAnswers() + 1 < MAX_BAD_ANSWERS) {
          noteOnJudge(judge, health, cause, Instant.EPOCH);
          judgements.markTried(row, cause, row.passingFailures(), row.badAnswers() + 1);
        } else {
          failChat(row, health, cause);
        }
      }
    }
  }

  private void backOff(
      Judgements.Row row, JudgeProgress.Health health, String cause, Duration retryAfter) {
    Instant resumesAt =
        new FailedAttempt(cause, retryAfter, false)
            .retryAt(clock.instant(), BACK_OFF.pause(health.failures()));
    noteOnJudge(row.judge(), health, cause, resumesAt);
    notePassing(row, cause);
  }

  private void failChat(Judgements.Row row, JudgeProgress.Health health, String cause) {
    if (health.failedChats() + 1 < MAX_FAILED_CHATS) {
      noteOnJudge(row.judge(), health, cause, Instant.EPOCH);
    } else {
      String why =
          "%d conversations in a row failed. The last cause: %s".formatted(MAX_FAILED_CHATS, cause);
      noteOnJudge(row.judge(), health, why, FailedAttempt.NEVER);
    }
    progress.noteFailedChat(row.judge());
    judgements.markFailed(row, cause);
  }

  private void noteOnJudge(
      String judge, JudgeProgress.Health before, String cause, Instant resumesAt) {
    if (before.resumesAt().equals(FailedAttempt.NEVER)) {
      return; // The cause of the stop must stay in sight.
    }
    JudgeView.Failure last = before.lastFailure();
    if (before.failures() == 0 || last == null || !last.cause().equals(cause)) {
      log.warn(
          "Judge {} {}: {}",
          judge,
          resumesAt.equals(FailedAttempt.NEVER) ? "has stopped" : "had a call fail",
          cause);
    }
    progress.noteFailure(judge, cause, resumesAt);
  }
}
