package dev.turnbook.application.jobs;

import java.time.Duration;

/** A bean that runs the jobs of one kind. A crash repeats a run, so that must be harmless. */
public interface JobHandler {
  /**
   * How a kind of job is run.
   *
   * @param lease longer than any run; after it, the node counts as dead and another runs the job
   * @param backOff the pauses after runs that throw
   */
  record Kind(String name, Duration lease, BackOff backOff) {}

  Kind kind();

  /** Runs outside any transaction, and is interrupted when the server stops. */
  Outcome run(Job job) throws InterruptedException;
}
