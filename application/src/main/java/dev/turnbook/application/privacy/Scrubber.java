package dev.turnbook.application.privacy;

import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.rebuild.OpenGenerations;
import dev.turnbook.command.storage.payload.PendingScrub;
import java.time.Duration;
import org.springframework.stereotype.Component;

/** Clears the files of deleted content, once the read model has let go of it too. */
@Component
public class Scrubber {
  /** A scrub holds up writes, so a steady trickle of deletions must not keep it running. */
  private static final int REST_PER_WORK = 10;

  private static final Duration MAX_REST = Duration.ofSeconds(30);

  private final PendingScrub deletions;
  private final SqlDatabase database;
  private final Freshness freshness;
  private final OpenGenerations generations;

  /**
   * A scrub is owed from the start, since the last process may have died between deleting and
   * scrubbing.
   */
  private long scrubbedDeletions = -1;

  private long restUntilNanos = System.nanoTime();

  Scrubber(
      PendingScrub deletions,
      SqlDatabase database,
      Freshness freshness,
      OpenGenerations generations) {
    this.generations = generations;
    this.deletions = deletions;
    this.database = database;
    this.freshness = freshness;
  }

  public synchronized void scrubIfOwed() {
    long owed = deletions.committed().count();
    if (owed > scrubbedDeletions && System.nanoTime() - restUntilNanos >= 0) {
      boolean projected = freshness.tryAwaitProjection();
      long began = System.nanoTime();
      if (scrub() && projected) {
        scrubbedDeletions = owed;
      }
      restUntilNanos =
          System.nanoTime()
              + Math.min(MAX_REST.toNanos(), REST_PER_WORK * (System.nanoTime() - began));
    }
  }

  /** Says whether every file was cleared. */
  public synchronized boolean scrub() {
    boolean writeSide = database.scrub();
    return generations.scrub() && writeSide;
  }
}
