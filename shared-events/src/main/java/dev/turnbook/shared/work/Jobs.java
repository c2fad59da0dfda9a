package dev.turnbook.shared.work;

import java.time.Instant;

/** Plans durable background work. Each call joins the caller's transaction, if there is one. */
public interface Jobs {
  /**
   * Names a job. Erasure does not search keys, so they hold only Turnbook's own ids.
   *
   * @param kind chooses the handler
   * @param lane whom the job waits for, such as a connection's id. A node runs the jobs of one kind
   *     and lane in turn, and different lanes side by side.
   */
  record Key(String kind, String lane, String name) {}

  /**
   * Plans a job. One that is planned already forgets its failures and keeps the sooner of the two
   * times; one that is running will run again.
   */
  void plan(Key key, Instant dueAt);

  /** Plans a job with the state that its first run gets, unless the key is planned already. */
  void planIfAbsent(Key key, Instant dueAt, String state);

  /** Puts off the jobs that the lane has now. */
  void postponeLane(String lane, Instant until);

  /** A run that is under way goes on, and its outcome is dropped. */
  void cancel(Key key);

  void cancelLane(String lane);
}
