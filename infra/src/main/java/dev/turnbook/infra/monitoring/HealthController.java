package dev.turnbook.infra.monitoring;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Needs;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class HealthController {
  private final Vitals vitals;

  record Health(String status) {}

  /** Which stores answer. */
  record Readiness(boolean database, boolean eventLog, boolean readModel) {}

  HealthController(Vitals vitals) {
    this.vitals = vitals;
  }

  @GetMapping("/health")
  @Needs.Open
  Health health() {
    return new Health("ok");
  }

  /** A node takes traces as long as it has its database, so the other stores do not count. */
  @GetMapping("/health/ready")
  @Needs.Open
  Readiness readiness() {
    if (vitals.backlog().isEmpty()) {
      throw Refusal.unavailable("The database is unavailable");
    }
    return new Readiness(true, vitals.logged().isPresent(), vitals.projected().isPresent());
  }
}
