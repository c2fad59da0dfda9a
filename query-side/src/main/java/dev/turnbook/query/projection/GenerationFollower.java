package dev.turnbook.query.projection;

import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.Partitions;
import dev.turnbook.query.readmodel.ProgressRows;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one generation of the read model up to date. */
final class GenerationFollower {
  private static final Logger log = LoggerFactory.getLogger(GenerationFollower.class);
  private static final String LOG_WENT_BACK =
      "The read model holds events that the log does not, as after a restore. Drop the read model and restart, and it is built again.";

  /** A longer backlog at the start is worth telling the operator about. */
  private static final long QUIET_BACKLOG = 1000;

  private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(5);

  private final ReadModel readModel;
  private final Projector projector;
  private final EventLog eventLog;
  private final WakeUp moved;
  private volatile boolean logWentBack;
  private volatile long reachedHere;
  private volatile long backlogEnd;
  private volatile long nextReportNanos = System.nanoTime();
  private volatile @Nullable PartitionProcessor processor;

  GenerationFollower(ReadModel readModel, Projector projector, EventLog eventLog, WakeUp moved) {
    this.readModel = readModel;
    this.projector = projector;
    this.eventLog = eventLog;
    this.moved = moved;
  }

  Projector projector() {
    return projector;
  }

  long position() {
    if (logWentBack) {
      throw new Outage(LOG_WENT_BACK);
    }
    return readModel.read(rows -> rows.progress(Partitions.ALL));
  }

  /** How far this node has come with its own partitions. Empty if it has none. */
  OptionalLong reachedHere() {
    return processor == null ? OptionalLong.empty() : OptionalLong.of(reachedHere);
  }

  void start(Partitions partitions) {
    stop();
    if (!partitions.numbers().isEmpty()) {
      var progress = new StoredProgress(readModel, partitions, this::reached, this::open);
      var started = new PartitionProcessor(eventLog, progress, projector);
      started.start();
      processor = started;
    }
  }

  void stop() {
    PartitionProcessor stopping = processor;
    processor = null;
    if (stopping != null) {
      stopping.shutDown();
    }
  }

  /** Whether the processor's thread has died. */
  boolean isLost() {
    PartitionProcessor current = processor;
    return current != null && !current.isRunning();
  }

  private void reached(long position) {
    reachedHere = position;
    moved.raise();
    if (backlogEnd > 0 && (position >= backlogEnd || System.nanoTime() - nextReportNanos >= 0)) {
      log.info("Projected {} of {} events.", Math.min(position, backlogEnd), backlogEnd);
      nextReportNanos = System.nanoTime() + BETWEEN_REPORTS.toNanos();
      backlogEnd = position >= backlogEnd ? 0 : backlogEnd;
    }
  }

  /** Runs whenever the event log is opened. */
  private void open() {
    if (!logWentBack && !eventLog.has(readModel.read(ProgressRows::furthest))) {
      logWentBack = true;
      log.error(LOG_WENT_BACK);
    }
    long position = position();
    reachedHere = position;
    long logEnd = eventLog.latestPosition();
    backlogEnd = position == 0 || logEnd - position > QUIET_BACKLOG ? logEnd : 0;
  }
}
