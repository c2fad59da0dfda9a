package dev.turnbook.application.sync;

import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.query.history.feed.Change;
import dev.turnbook.query.history.feed.ChangeFeed;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Sends each subscription's changes in order, on a thread of its own while it has any. */
@Component
class Deliveries implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(Deliveries.class);
  private static final int CHANGES_PER_MESSAGE = 100;

  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> new Thread(work, "delivering"));
  private final Set<String> underWay = ConcurrentHashMap.newKeySet();
  private final Outbox outbox;
  private final ChangeFeed feed;
  private final WithheldChanges withheld;
  private final Projection projection;
  private final WebhookSender sender;

  Deliveries(
      Outbox outbox,
      ChangeFeed feed,
      WithheldChanges withheld,
      Projection projection,
      WebhookSender sender) {
    this.outbox = outbox;
    this.feed = feed;
    this.withheld = withheld;
    this.projection = projection;
    this.sender = sender;
  }

  @Bean
  BackgroundLoop dispatching() {
    return BackgroundLoop.everySecond("dispatching", this::startThoseDue);
  }

  void startThoseDue() {
    List<Outbox.Entry> free = outbox.free();
    if (free.isEmpty()) {
      return;
    }
    withheld.announceMended();
    long shown = projection.position();
    for (Outbox.Entry entry : free) {
      if ((entry.waiting() != null || entry.position() < shown) && underWay.add(entry.id())) {
        threads.execute(() -> deliver(entry.id(), shown));
      }
    }
  }

  /** Breaks off what is under way. The next holder of each lease sends it again. */
  @Override
  public void close() {
    threads.shutdownNow();
    try {
      threads.awaitTermination(WebhookSender.TIMEOUT.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void deliver(String id, long through) {
    try {
      Optional<Outbox.Entry> entry = outbox.lease(id);
      while (entry.isPresent() && !threads.isShutdown() && step(entry.get(), through)) {
        entry = outbox.lease(id);
      }
      Thread.interrupted(); // A stop must not keep the lease from being released.
      outbox.release(id);
    } catch (RuntimeException e) {
      log.warn("Subscription {} will go on later: {}", id, Failures.describe(e));
    } finally {
      underWay.remove(id);
    }
  }

  /** Sends the message that waits, or else makes the next. Returns whether to go on. */
  private boolean step(Outbox.Entry entry, long through) {
    Optional<FailedAttempt> error;
    try {
      if (entry.waiting() == null) {
        return entry.position() < through && prepare(entry);
      }
      error = sender.send(entry.id(), entry.url(), entry.waiting());
    } catch (Refusal e) {
      error = Optional.of(FailedAttempt.because(e.detail()));
    } catch (InterruptedException e) {
      return false;
    }
    error.ifPresentOrElse(
        attempt -> outbox.failed(entry, attempt), () -> outbox.delivered(entry.id()));
    return error.isEmpty();
  }

  private boolean prepare(Outbox.Entry entry) {
    ChangeFeed.Stretch stretch =
        feed.read(entry.workspace(), entry.position(), CHANGES_PER_MESSAGE);
    if (stretch.end() == null) {
      return false;
    }
    withheld.remember(stretch);
    List<Change> changes = stretch.changes();
    if (changes.isEmpty()) {
      outbox.pass(entry.id(), stretch.end().position());
    } else {
      outbox.put(
          entry.id(),
          stretch.end().position(),
          Webhook.of(entry.workspace(), changes),
          changes.get(0).at());
    }
    return true;
  }
}
