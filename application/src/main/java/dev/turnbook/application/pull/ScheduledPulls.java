package dev.turnbook.application.pull;

import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.command.provider.pull.ChatTraces;
import dev.turnbook.command.provider.pull.PullSchedule;
import dev.turnbook.command.provider.pull.Puller;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Failures;
import java.time.Duration;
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

/** Works through each connection's due reads, on a thread of its own while it has any. */
@Component
class ScheduledPulls implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(ScheduledPulls.class);
  private static final Duration USUAL_RATE_PAUSE = Duration.ofMinutes(1);

  private final ExecutorService threads =
      Executors.newCachedThreadPool(work -> new Thread(work, "reading"));
  private final Set<String> underWay = ConcurrentHashMap.newKeySet();
  private final PullSchedule schedule;
  private final Integrations integrations;
  private final Puller puller;
  private final ChatTraces traces;
  private final ReadModel readModel;

  ScheduledPulls(
      PullSchedule schedule,
      Integrations integrations,
      Puller puller,
      ChatTraces traces,
      ReadModel readModel) {
    this.schedule = schedule;
    this.integrations = integrations;
    this.puller = puller;
    this.traces = traces;
    this.readModel = readModel;
  }

  @Bean
  BackgroundLoop pulling() {
    return BackgroundLoop.everySecond("pulling", this::startThoseDue);
  }

  void startThoseDue() {
    for (String integration : schedule.integrationsWithReadsDue()) {
      if (underWay.add(integration)) {
        threads.execute(() -> workThrough(integration));
      }
    }
  }

  /** Breaks off what is under way. It stays due. */
  @Override
  public void close() {
    threads.shutdownNow();
    try {
      threads.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void workThrough(String integration) {
    try {
      while (!threads.isShutdown()) {
        Optional<PullSchedule.Lease> lease = schedule.lease(integration);
        if (lease.isEmpty()) {
          return;
        }
        attempt(lease.get());
      }
    } catch (RuntimeException e) {
      log.warn("Reads from integration {} will go on later: {}", integration, Failures.describe(e));
    } finally {
      underWay.remove(integration);
    }
  }

  private void attempt(PullSchedule.Lease lease) {
    try {
      read(lease);
    } catch (InterruptedException e) {
      schedule.release(lease);
    } catch (RuntimeException e) {
      Thread.interrupted(); // A stop must not keep the lease from being released.
      if (threads.isShutdown()) {
        schedule.release(lease);
        return;
      }
      log.warn("A read from integration {} failed: {}", lease.integration(), Failures.describe(e));
      schedule.failed(lease);
      integrations
          .find(lease.integration())
          .ifPresent(
              connection ->
                  integrations.noteFailure(
                      connection,
                      "A read failed inside Turnbook. The server's log has the cause."));
    }
  }

  private void read(PullSchedule.Lease lease) throws InterruptedException {
    Integration connection = integrations.find(lease.integration()).orElse(null);
    ChatHeader head = readModel.read(rows -> rows.header(lease.conversation())).orElse(null);
    if (head == null) {
      schedule.failed(lease); // The read model is behind.
      return;
    }
    String chat = head.externalId();
    if (connection == null || chat == null || traces.hasSentByOtlp(head.workspace(), head.id())) {
      schedule.done(lease);
      return;
    }
    ProviderFailure failure =
        puller
            .read(connection, chat, head.startedAt(), PullSchedule.READ_TIME, lease.progress())
            .failure();
    if (failure == null || failure.status() == 400 || failure.status() == 413) {
      schedule.done(lease); // The same request would be refused again.
      return;
    }
    schedule.failed(lease);
    if (failure.status() == 429) {
      schedule.pause(connection.id(), failure.retryAfter().orElse(USUAL_RATE_PAUSE));
    }
  }
}
