package dev.turnbook.shared.work;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Wakes threads that wait for a change. A waiter takes {@link #count}, looks for work, and then
 * passes that count to {@link #awaitAfter}, so it misses no change that came in between.
 */
public final class WakeUp {
  private long count;

  public synchronized void raise() {
    count++;
    notifyAll();
  }

  public synchronized long count() {
    return count;
  }

  /** Returns once {@link #count} has moved past {@code seen}, or at the timeout. */
  public synchronized void awaitAfter(long seen, Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (count == seen && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
