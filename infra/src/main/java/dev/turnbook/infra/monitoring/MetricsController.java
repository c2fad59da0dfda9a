package dev.turnbook.infra.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.application.access.keys.KeyAuthenticator;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
record MetricsController(PrometheusMeterRegistry meters, StoreGauges storeGauges) {

  @GetMapping("/metrics")
  @Needs(value = Scope.READ, readModel = false)
  ResponseEntity<byte[]> scrape(Caller caller) {
    if (!KeyAuthenticator.isOfOperator(caller)) {
      throw new Refusal(
          Refusal.Reason.FORBIDDEN,
          "These figures are the whole server's, and need a read key of the workspace default");
    }
    storeGauges.refresh();
    return ResponseEntity.ok()
        .header(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
        .body(meters.scrape().getBytes(UTF_8));
  }
}
