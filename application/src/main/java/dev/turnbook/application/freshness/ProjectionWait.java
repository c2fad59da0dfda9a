package dev.turnbook.application.freshness;

import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import java.util.function.LongUnaryOperator;

/** Waits a bounded time for a projection that is a little behind. One thread uses it. */
final class ProjectionWait {
  /** The readings of so few events fit any cache. */
  private static final long FEWEST_EVENTS = 200;

  /** A longer backlog has another cause, such as an upgrade, and must not slow ingest. */
  private static final long MOST_EVENTS = 10_000;

  private final LongUnaryOperator eventsBehind;
  private final WakeUp progress;
  private final Duration longest;

  /** The count of {@link #progress} that did not move in a whole wait, as during an outage. */
  private long stuckAt = -1;

  /** {@code eventsBehind} tells how many events up to a position are not yet projected. */
  ProjectionWait(LongUnaryOperator eventsBehind, WakeUp progress, Duration longest) {
    this.eventsBehind = eventsBehind;
    this.progress = progress;
    this.longest = longest;
  }

  void untilNear(long position) throws InterruptedException {
    long deadline = System.nanoTime() + longest.toNanos();
    long atStart = progress.count();
    for (long seen = atStart; seen != stuckAt; seen = progress.count()) {
      long behind = eventsBehind.applyAsLong(position);
      if (behind < FEWEST_EVENTS || behind > MOST_EVENTS) {
        return;
      }
      if (deadline - System.nanoTime() <= 0) {
        stuckAt = atStart;
        return;
      }
      progress.awaitAfter(seen, Duration.ofNanos(deadline - System.nanoTime()));
    }
  }
}
