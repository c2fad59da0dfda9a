package dev.turnbook.quality.judges;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.turnbook.application.alerts.ErasedFilters;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.quality.models.Models;
import dev.turnbook.shared.failure.Failures;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Makes a judge's calls, a few in each run. The job lasts as long as its judge, so that a restore,
 * which holds back the jobs that it finds, asks no model.
 */
@Component
record JudgeCallsJob(
    JudgeStore store,
    JudgeProgress progress,
    CallPlanner planner,
    JudgeCaller caller,
    CallFailures failures,
    ErasedFilters erasedFilters,
    Freshness freshness,
    Clock clock)
    implements JobHandler {

  private static final Logger log = LoggerFactory.getLogger(JudgeCallsJob.class);
  private static final Kind KIND =
      new Kind(
          JudgeProgress.CALLS_JOB,
          Models.TIMEOUT.multipliedBy(2),
          new BackOff(Duration.ofSeconds(5), Duration.ofMinutes(15)));
  private static final int CALLS_AT_ONCE = 4;

  @Override
  public Kind kind() {
    return KIND;
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    Judge judge = store.find(job.key().lane()).orElse(null);
    if (judge == null || erasedFilters.deleteIfChatIsErased(JudgeStore.filterOf(judge))) {
      return Outcome.done();
    }
    Instant now = clock.instant();
    Instant newBudget = now.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1));
    JudgeProgress.Health health = progress.health(judge.id());
    JudgeView.Status status = health.statusOf(judge, now);
    if (status != JudgeView.Status.RUNNING) {
      return Outcome.againAt(
          status == JudgeView.Status.BACKING_OFF ? health.resumesAt() : newBudget);
    }
    List<Judgements.Row> due = planner.due(judge);
    if (due.isEmpty()) {
      return Outcome.againAt(planner.nextDue(judge).filter(newBudget::isAfter).orElse(newBudget));
    }
    freshness.awaitShownWrites();
    makeAll(planner.plan(judge, due, health.failures() == 0 ? CALLS_AT_ONCE : 1));
    return Outcome.againAt(clock.instant());
  }

  private void makeAll(List<JudgeCall> calls) throws InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool(work -> new Thread(work, "judge"));
    try {
      for (Future<Boolean> made : threads.invokeAll(calls.stream().map(this::task).toList())) {
        Futures.getUnchecked(made);
      }
    } finally {
      threads.shutdownNow();
      if (!Uninterruptibles.awaitTerminationUninterruptibly(threads, Duration.ofSeconds(10))) {
        log.warn("A judge's call did not end when it was interrupted");
      }
    }
  }

  /** An outage has the job run again. Any other fault counts against the conversation. */
  private Callable<Boolean> task(JudgeCall call) {
    return () -> {
      try {
        caller.make(call);
      } catch (RuntimeException e) {
        if (Failures.isOutage(e) || Thread.currentThread().isInterrupted()) {
          throw e;
        }
        failures.noteFault(call, e);
      }
      return true;
    };
  }
}
