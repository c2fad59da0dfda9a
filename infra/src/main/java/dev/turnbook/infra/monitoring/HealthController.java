package dev.turnbook.infra.monitoring;

import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.settings.Release;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.work.Heap;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record HealthController(
    StoreProbe stores, ObjectProvider<BackgroundLoop> loops, Projection projection) {

  record Health(String status, String version) {}

  /** Which stores answer. */
  record Readiness(boolean database, boolean eventLog, boolean readModel) {}

  @GetMapping("/health")
  @Needs.Open
  Health health() {
    requireLive();
    return new Health("ok", Release.VERSION);
  }

  /** A node takes traces as long as it has its database, so the other stores do not count. */
  @GetMapping("/health/ready")
  @Needs.Open
  Readiness readiness() {
    requireLive();
    if (stores.backlog().isEmpty()) {
      throw Refusal.unavailable("The database is unavailable");
    }
    return new Readiness(
        true, stores.eventLogPosition().isPresent(), stores.readModelPosition().isPresent());
  }

  /** Refuses once this process has taken damage that only a restart mends. */
  private void requireLive() {
    if (Heap.ranOut()) {
      throw Refusal.unavailable("The server ran out of memory. Restart it with a larger heap");
    }
    for (BackgroundLoop loop : loops) {
      if (loop.isLost()) {
        throw Refusal.unavailable("The server has stopped " + loop.name() + ". Restart it");
      }
    }
    if (projection.isLost()) {
      throw Refusal.unavailable("The server has stopped projecting. Restart it");
    }
  }
}
