package dev.turnbook.command.provider.integration;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Counts webhooks in memory between saves, so that a sender without a secret causes no write. */
@Component
public class DeliveryCounter {
  private final Map<String, WebhookDeliveries> unsaved = new ConcurrentHashMap<>();
  private final Integrations integrations;
  private final Clock clock;

  DeliveryCounter(Integrations integrations, Clock clock) {
    this.integrations = integrations;
    this.clock = clock;
  }

  public void accepted(Integration integration) {
    add(integration, new WebhookDeliveries(clock.instant(), 0, null, null));
  }

  public void refused(Integration integration, String cause) {
    add(integration, new WebhookDeliveries(null, 1, clock.instant(), cause));
  }

  public synchronized void save() {
    for (String id : List.copyOf(unsaved.keySet())) {
      WebhookDeliveries counted = requireNonNull(unsaved.remove(id));
      try {
        integrations.addDeliveries(id, counted);
      } catch (RuntimeException e) {
        unsaved.merge(id, counted, (later, earlier) -> earlier.plus(later));
        throw e;
      }
    }
  }

  private void add(Integration integration, WebhookDeliveries delivery) {
    unsaved.merge(integration.id(), delivery, WebhookDeliveries::plus);
  }
}
