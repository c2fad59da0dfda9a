package dev.turnbook.application.freshness;

import dev.turnbook.command.ingest.merge.InboxMerger;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Keeps merging at most two batches ahead of the projection. Merging is the quicker of the two, and
 * further ahead its readings would leave the cache before the projection took them.
 */
@Component
public final class PacedMerging {
  /** The readings of so few events fit any cache. */
  private static final long FEWEST_EVENTS = 200;

  /**
   * A longer backlog has another cause, such as an outage or an upgrade, and must not slow ingest.
   */
  private static final long MOST_EVENTS = 10_000;

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

  private final InboxMerger merger;
  private final EventLog eventLog;
  private final Projection projection;
  private long endOfLastBatch;

  PacedMerging(InboxMerger merger, EventLog eventLog, Projection projection) {
    this.merger = merger;
    this.eventLog = eventLog;
    this.projection = projection;
  }

  /** Merges one batch, and says whether there was one. */
  public boolean mergeNext() {
    if (!merger.mergeNext()) {
      return false;
    }
    try {
      awaitProjection(endOfLastBatch);
      endOfLastBatch = eventLog.latestPosition();
    } catch (Outage eventLogIsOut) {
      endOfLastBatch = 0; // Merging goes on while Axon Server is out.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  private void awaitProjection(long position) throws InterruptedException {
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    WakeUp progress = projection.progress();
    for (long seen = progress.count(); deadline - System.nanoTime() > 0; seen = progress.count()) {
      long behind = projection.behind(position);
      if (behind < FEWEST_EVENTS || behind > MOST_EVENTS) {
        return;
      }
      progress.awaitAfter(seen, Duration.ofNanos(deadline - System.nanoTime()));
    }
  }
}
