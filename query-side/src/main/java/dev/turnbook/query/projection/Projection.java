package dev.turnbook.query.projection;

import dev.turnbook.query.log.EventLog;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.query.model.Shares;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.work.Signal;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Keeps this node's shares of the read model up to date. */
@Component
public class Projection implements SmartLifecycle {
  private static final Logger log = LoggerFactory.getLogger(Projection.class);

  private static final String LOG_WENT_BACK =
      "The read model holds events that the log does not, as after a restore. Drop the read model and restart, and it is built again.";

  private final Signal moved = new Signal();
  private final Projector projector;
  private final ReadModel readModel;
  private final EventLog eventLog;
  private volatile Shares shares = Shares.ALL;
  private volatile boolean running;
  private volatile boolean logWentBack;
  private @Nullable ShareProcessor processor;

  Projection(Projector projector, ReadModel readModel, EventLog eventLog) {
    this.projector = projector;
    this.readModel = readModel;
    this.eventLog = eventLog;
  }

  /** The position in the log up to which everything is projected, by any node. */
  public long position() {
    refuseIfLogWentBack();
    return readModel.read(rows -> rows.progress(Shares.ALL));
  }

  /** Raised when this node moves {@link #position}. */
  public Signal progress() {
    return moved;
  }

  public Shares shares() {
    return shares;
  }

  /** From now on this node projects these shares alone. */
  public synchronized void take(Shares next) {
    if (!next.equals(shares)) {
      shares = next;
      restartProcessor();
    }
  }

  @Override
  public synchronized void start() {
    try {
      projector.retrySetAside();
    } catch (Outage e) {
      log.warn("Reads wait for the read model, which is out: {}", e.getMessage());
    }
    running = true;
    restartProcessor();
  }

  @Override
  public synchronized void stop() {
    running = false;
    restartProcessor();
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  /** Starts before the web server and stops after it. */
  @Override
  public int getPhase() {
    return 0;
  }

  private void restartProcessor() {
    if (processor != null) {
      processor.shutDown();
      processor = null;
    }
    if (running && !shares.numbers().isEmpty()) {
      processor =
          new ShareProcessor(
              eventLog, new StoredProgress(readModel, shares, moved, this::checkLog), projector);
      processor.start();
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
