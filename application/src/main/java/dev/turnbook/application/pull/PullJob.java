package dev.turnbook.application.pull;

import static com.google.common.collect.Comparators.max;
import static com.google.common.collect.Comparators.min;

import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.command.provider.pull.ChatTraces;
import dev.turnbook.command.provider.pull.PullProgress;
import dev.turnbook.command.provider.pull.PullSchedule;
import dev.turnbook.command.provider.pull.Puller;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Pulls one chat from one connection, at the two times that {@link PullSchedule} names. */
@Component
record PullJob(
    Jobs jobs,
    Integrations integrations,
    Puller puller,
    ChatTraces traces,
    ReadModel readModel,
    Clock clock)
    implements JobHandler {
  static final Duration MAX_TIME = Duration.ofMinutes(10);
  private static final Logger log = LoggerFactory.getLogger(PullJob.class);
  private static final BackOff BACK_OFF = new BackOff(Duration.ofMinutes(1), Duration.ofHours(6));

  /** About three days' worth. */
  private static final int MAX_ATTEMPTS = 20;

  @Override
  public Kind kind() {
    return new Kind(PullSchedule.JOB_KIND, MAX_TIME.plusMinutes(2), BACK_OFF);
  }

  @Override
  public Outcome run(Job job) {
    Integration connection = integrations.find(job.key().lane()).orElse(null);
    if (connection == null) {
      return Outcome.done();
    }
    PullProgress progress = new PullProgress(job.state(), clock.instant());
    try {
      return pull(job, connection, progress);
    } catch (InterruptedException | RuntimeException e) {
      if (e instanceof InterruptedException || Thread.interrupted()) {
        return Outcome.interrupted(job).keeping(progress.stored());
      }
      log.warn("A pull from integration {} failed: {}", connection.id(), Failures.describe(e));
      integrations.noteFailure(
          connection, "A read failed inside Turnbook. The server's log has the cause.");
      return retry(job, progress, Duration.ZERO);
    }
  }

  private Outcome pull(Job job, Integration connection, PullProgress progress)
      throws InterruptedException {
    ChatHeader chat = readModel.read(rows -> rows.header(job.key().name())).orElse(null);
    if (chat == null) {
      return retry(job, progress, Duration.ZERO); // The read model is behind.
    }
    ProviderFailure failure =
        chat.externalId() == null || traces.hasSentByOtlp(chat.workspace(), chat.id())
            ? null
            : puller
                .pull(connection, chat.externalId(), chat.startedAt(), MAX_TIME, progress)
                .failure();
    // After a 400 or 413, the same request would be refused again.
    if (failure == null || failure.status() == 400 || failure.status() == 413) {
      return Stream.of(PullSchedule.FIRST_AFTER, PullSchedule.LAST_AFTER)
          .map(job.plannedAt()::plus)
          .filter(progress.beganAt()::isBefore)
          .findFirst()
          .map(Outcome::againAt)
          .orElseGet(Outcome::done);
    }
    Duration asked = Duration.ZERO;
    if (failure.status() == 429) {
      asked = min(failure.retryAfter().orElse(BACK_OFF.first()), BACK_OFF.longest());
      jobs.postponeLane(connection.id(), clock.instant().plus(asked));
    }
    return retry(job, progress, asked);
  }

  /** An attempt that fetched any trace does not count as a failure. */
  private Outcome retry(Job job, PullProgress progress, Duration leastPause) {
    int failures = progress.advanced() ? 0 : job.failures();
    Instant next = clock.instant().plus(max(BACK_OFF.pause(failures), leastPause));
    return progress.advanced()
        ? Outcome.againAt(next).keeping(progress.stored())
        : Outcome.failed(job, failures + 1 < MAX_ATTEMPTS ? next : null);
  }
}
