package dev.turnbook.application.freshness;

import dev.turnbook.command.ingest.merge.InboxMerger;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.shared.failure.Outage;
import java.time.Duration;
import org.springframework.stereotype.Component;

/**
 * Keeps merging at most two batches ahead of the projection. Merging is the quicker of the two, and
 * further ahead its readings would leave the cache before the projection took them.
 */
@Component
public final class PacedMerging {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

  private final InboxMerger merger;
  private final EventLog eventLog;
  private final ProjectionWait wait;
  private long endOfLastBatch;

  PacedMerging(InboxMerger merger, EventLog eventLog, Projection projection) {
    this.merger = merger;
    this.eventLog = eventLog;
    this.wait = new ProjectionWait(projection::behind, projection.progress(), LONGEST_WAIT);
  }

  /** Merges one batch, and says whether there was one. */
  public boolean mergeNext() {
    if (!merger.mergeNext()) {
      return false;
    }
    try {
      wait.untilNear(endOfLastBatch);
      endOfLastBatch = eventLog.latestPosition();
    } catch (Outage eventLogIsOut) {
      endOfLastBatch = 0; // Merging goes on while Axon Server is out.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return true;
  }
}
