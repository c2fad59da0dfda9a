package dev.turnbook.application.jobs;

import com.google.common.util.concurrent.MoreExecutors;
import dev.turnbook.shared.failure.Failures;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Runs the jobs that are due. A lane has a thread of its own while it has any. */
@Component
public class JobRunner implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(JobRunner.class);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> new Thread(work, "job"));
  private final Set<Lane> busy = ConcurrentHashMap.newKeySet();
  private final List<JobHandler> handlers;
  private final JobTable table;
  private final MeterRegistry meters;
  private final Clock clock;

  private record Lane(JobHandler.Kind kind, String id) {}

  JobRunner(List<JobHandler> handlers, JobTable table, MeterRegistry meters, Clock clock) {
    this.handlers = handlers;
    this.table = table;
    this.meters = meters;
    this.clock = clock;
  }

  @Bean
  BackgroundLoop runningJobs() {
    return BackgroundLoop.everySecond("running jobs", table.arrivals, this::startDueJobs);
  }

  public void startDueJobs() {
    for (JobHandler handler : handlers) {
      table.dueLanes(handler.kind().name()).stream()
          .map(id -> new Lane(handler.kind(), id))
          .filter(busy::add)
          .forEach(lane -> threads.execute(() -> workThrough(lane, handler)));
    }
  }

  /** Interrupts the jobs that are running. They stay due. */
  @Override
  public void close() {
    threads.shutdownNow();
    MoreExecutors.shutdownAndAwaitTermination(threads, 15, TimeUnit.SECONDS);
  }

  private void workThrough(Lane lane, JobHandler handler) {
    String kind = lane.kind.name();
    String lease = UUID.randomUUID().toString();
    try {
      for (Job job;
          !threads.isShutdown()
              && (job = table.take(lane.kind, lane.id, lease).orElse(null)) != null; ) {
        Timer.Sample timer = Timer.start(meters);
        Outcome outcome = run(handler, job);
        timer.stop(meters.timer("turnbook.jobs", "kind", kind, "outcome", outcome.label()));
        Thread.interrupted(); // A stop must not keep the lease from being released.
        table.finish(job.key(), lease, outcome);
      }
    } catch (RuntimeException e) {
      log.warn("The {} jobs of {} will go on later: {}", kind, lane.id, Failures.describe(e));
    } finally {
      busy.remove(lane);
    }
  }

  private Outcome run(JobHandler handler, Job job) {
    try {
      return handler.run(job);
    } catch (InterruptedException | RuntimeException e) {
      if (threads.isShutdown()) {
        return Outcome.interrupted(job);
      }
      log.warn("A job failed, and will run again: {}: {}", job.key(), Failures.describe(e));
      // A store's outage is no fault of the job's, so the pause does not grow.
      int failures = Failures.isOutage(e) ? 0 : job.failures();
      return Outcome.failed(job, clock.instant().plus(handler.kind().backOff().pause(failures)));
    }
  }
}
