package dev.turnbook.application.jobs;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How a run of a job ended. {@code label} tags its timer, and no {@code next} ends the job. */
public record Outcome(
    String label, @Nullable Instant next, int failures, String state, Runnable writes) {
  public static Outcome done() {
    return new Outcome("done", null, 0, "", () -> {});
  }

  public static Outcome againAt(Instant next) {
    return new Outcome("again", next, 0, "", () -> {});
  }

  /** Counts a failure. No {@code retryAt} gives the job up. */
  public static Outcome failed(Job job, @Nullable Instant retryAt) {
    return new Outcome("failed", retryAt, job.failures() + 1, job.state(), () -> {});
  }

  /** Leaves the job as due as it was. */
  public static Outcome interrupted(Job job) {
    return new Outcome("interrupted", job.dueAt(), job.failures(), job.state(), () -> {});
  }

  public Outcome keeping(String stateForNextRun) {
    return new Outcome(label, next, failures, stateForNextRun, writes);
  }

  /** Sets the writes that commit with the outcome, and only if this node still holds the lease. */
  public Outcome writing(Runnable ownWrites) {
    return new Outcome(label, next, failures, state, ownWrites);
  }
}
