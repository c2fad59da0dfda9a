package dev.turnbook.query.projection;

import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.Shares;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.work.Signal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one generation of the read model up to date. */
final class Follower {
  private static final Logger log = LoggerFactory.getLogger(Follower.class);
  private static final String LOG_WENT_BACK =
      "The read model holds events that the log does not, as after a restore. Drop the read model and restart, and it is built again.";

  private final ReadModel readModel;
  private final Projector projector;
  private final EventLog eventLog;
  private final Signal moved;
  private volatile boolean logWentBack;
  private @Nullable ShareProcessor processor;

  Follower(ReadModel readModel, Projector projector, EventLog eventLog, Signal moved) {
    this.readModel = readModel;
    this.projector = projector;
    this.eventLog = eventLog;
    this.moved = moved;
  }

  Projector projector() {
    return projector;
  }

  long position() {
    refuseIfLogWentBack();
    return readModel.read(rows -> rows.progress(Shares.ALL));
  }

  void start(Shares shares) {
    stop();
    if (!shares.numbers().isEmpty()) {
      processor =
          new ShareProcessor(
              eventLog, new StoredProgress(readModel, shares, moved, this::checkLog), projector);
      processor.start();
    }
  }

  void stop() {
    if (processor != null) {
      processor.shutDown();
      processor = null;
    }
  }

  private void checkLog() {
    if (!logWentBack && !eventLog.has(readModel.read(ReadModel.Rows::furthest))) {
      logWentBack = true;
      log.error(LOG_WENT_BACK);
    }
    refuseIfLogWentBack();
  }

  private void refuseIfLogWentBack() {
    if (logWentBack) {
      throw new Outage(LOG_WENT_BACK);
    }
  }
}
