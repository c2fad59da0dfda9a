package dev.turnbook.shared.work;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Wakes whoever waits for something to have changed. Take {@link #count} before looking, then
 * {@link #awaitAfter} it, and no change in between is missed.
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

  /** Returns once the signal has been raised after {@code seen}, or at the timeout. */
  public synchronized void awaitAfter(long seen, Duration timeout) throws InterruptedException {
    long deadline = System.nanoTime() + timeout.toNanos();
    while (count == seen && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
