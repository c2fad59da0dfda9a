package dev.turnbook.infra.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record MetricsController(StoreVitals vitals) {

  /** A gauge whose store is out is left out. */
  @GetMapping("/metrics")
  @Needs(value = Scope.READ, readModel = false)
  ResponseEntity<byte[]> scrape(Caller caller) {
    if (!KeyAuthenticator.isOfOperator(caller)) {
      throw new Refusal(
          Refusal.Reason.FORBIDDEN,
          "These figures are the whole server's, and need a read key of the workspace default");
    }
    var registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    try {
      new JvmMemoryMetrics().bindTo(registry);
      Optional<Long> projected = vitals.projected();
      Optional<Inbox.Backlog> backlog = vitals.backlog();
      Optional<Long> logged = backlog.flatMap(up -> vitals.logged());

      gauge(
          registry,
          "read.model.up",
          "Whether the read model answers",
          Optional.of(projected.isPresent() ? 1 : 0));
      gauge(
          registry,
          "backlog.requests",
          "Acknowledged requests that wait to be merged",
          backlog.map(Inbox.Backlog::requests));
      gauge(
          registry, "backlog.bytes", "Their uncompressed size", backlog.map(Inbox.Backlog::bytes));
      gauge(
          registry,
          "pending.commands",
          "Commands that wait for Axon Server",
          backlog.flatMap(up -> vitals.pendingCommands()));
      gauge(registry, "log.position", "The position of the latest event", logged);
      gauge(
          registry,
          "projection.lag.events",
          "Events that are not projected yet",
          logged.flatMap(head -> projected.map(done -> head - done)));
      gauge(
          registry,
          "set.aside.items",
          "Failed work that waits for a retry",
          backlog.flatMap(up -> vitals.setAside()));
      gauge(
          registry,
          "node.shares",
          "Of the 16 shares of conversations, those that this node projects",
          Optional.of(vitals.shares()));
      return ResponseEntity.ok()
          .header(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
          .body(registry.scrape().getBytes(UTF_8));
    } finally {
      registry.close();
    }
  }

  private static void gauge(
      MeterRegistry registry, String name, String help, Optional<? extends Number> value) {
    value.ifPresent(
        number ->
            Gauge.builder("turnbook." + name, () -> number).description(help).register(registry));
  }
}
