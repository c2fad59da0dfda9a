package dev.turnbook.application.freshness;

import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.merge.InboxMerger;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.query.readmodel.LiveReadModel;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Outage;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.work.WakeUp;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Knows how far the read model has come, and holds reads until it is far enough. */
@Component
public class Freshness implements WriteVisibility {
  private static final Logger log = LoggerFactory.getLogger(Freshness.class);
  private static final Duration MAX_WAIT = Duration.ofSeconds(30);
  private static final Duration SHORT_WAIT = Duration.ofSeconds(5);
  private static final Duration LOOK_AGAIN = Duration.ofMillis(50);

  private final Inbox inbox;
  private final InboxMerger merger;
  private final CommandBacklog commands;
  private final EventLog eventLog;
  private final Projection projection;
  private final LiveReadModel live;
  private final CoalescedQuery oldestUnmerged;
  private final CoalescedQuery projected;

  /** Answered writes that the read model could not take at once. A start counts as one. */
  private final AtomicLong unshownWrites = new AtomicLong(1);

  private final AtomicLong awaitedWrites = new AtomicLong();

  Freshness(
      Inbox inbox,
      InboxMerger merger,
      EventLog eventLog,
      Projection projection,
      CommandBacklog commands,
      LiveReadModel live) {
    this.live = live;
    this.commands = commands;
    this.inbox = inbox;
    this.merger = merger;
    this.eventLog = eventLog;
    this.projection = projection;
    this.oldestUnmerged = new CoalescedQuery(inbox::oldest);
    this.projected = new CoalescedQuery(projection::position);
  }

  /** Projects the conversation at once, ahead of any backlog. */
  @Override
  public void makeVisible(String conversation) {
    try {
      commands.deliver(conversation);
      projection.catchUp(conversation);
    } catch (RuntimeException e) {
      unshownWrites.incrementAndGet();
      log.warn("A write will show once the stores are back: {}", Failures.describe(e));
    }
  }

  /** Other nodes may have answered writes that they could not show while a store was out. */
  public void watchForOutage() {
    try {
      eventLog.latestPosition();
      projection.position();
    } catch (RuntimeException e) {
      unshownWrites.incrementAndGet();
      throw e;
    }
  }

  /** Waits for the writes that every read must see. There are normally none to wait for. */
  public void awaitShownWrites() throws InterruptedException {
    long unshown = unshownWrites.get() + live.switches();
    if (unshown > awaitedWrites.get()) {
      awaitProjection(deadline());
      awaitedWrites.accumulateAndGet(unshown, Math::max);
    }
  }

  /** Waits until everything acknowledged so far is visible. */
  public void awaitAcknowledged() throws InterruptedException {
    long deadline = deadline();
    awaitMerged(MAX_WAIT);
    awaitProjection(deadline);
  }

  /** Waits until everything acknowledged so far is merged. */
  public void awaitMerged(Duration atMost) throws InterruptedException {
    long newest = inbox.newest();
    awaitUntil(
        () -> {
          boolean merged = oldestUnmerged.get() > newest;
          if (!merged) {
            inbox.hurry(newest);
          }
          return merged;
        },
        merger.progress(),
        System.nanoTime() + atMost.toNanos());
  }

  /**
   * Waits a little for all that is acknowledged to be merged and projected, and says whether it is
   * in every generation. An item stays in the inbox until the last of its traces is merged.
   */
  public boolean tryAwaitProjection() {
    try {
      awaitMerged(SHORT_WAIT);
      long logEnd = eventLog.latestPosition();
      awaitProjection(System.nanoTime() + SHORT_WAIT.toNanos());
      return projection.slowestPosition() >= logEnd;
    } catch (Refusal | Outage e) {
      return false;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void awaitProjection(long deadline) throws InterruptedException {
    long newest = commands.newest();
    awaitUntil(() -> commands.waitingThrough(newest) == 0, projection.progress(), deadline);
    long logEnd = eventLog.latestPosition();
    awaitUntil(() -> projected.get() >= logEnd, projection.progress(), deadline);
  }

  private static void awaitUntil(BooleanSupplier done, WakeUp progress, long deadline)
      throws InterruptedException {
    for (long seen = progress.count(); !done.getAsBoolean(); seen = progress.count()) {
      if (System.nanoTime() - deadline > 0) {
        throw Refusal.unavailable(
            "Earlier writes are still not visible after 30 s; try again shortly");
      }
      progress.awaitAfter(seen, LOOK_AGAIN);
    }
  }

  private static long deadline() {
    return System.nanoTime() + MAX_WAIT.toNanos();
  }
}
