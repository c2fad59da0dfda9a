package dev.turnbook.command.provider.integration;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What became of the webhooks that were sent to an integration.
 *
 * @param lastRefusal its cause, which holds nothing that was sent
 */
public record WebhookDeliveries(
    @Nullable Instant lastAcceptedAt,
    long refused,
    @Nullable Instant lastRefusedAt,
    @Nullable String lastRefusal) {

  public boolean lastWasRefused() {
    return lastRefusedAt != null
        && (lastAcceptedAt == null || lastRefusedAt.isAfter(lastAcceptedAt));
  }

  WebhookDeliveries plus(WebhookDeliveries later) {
    WebhookDeliveries refusing = later.refused > 0 ? later : this;
    return new WebhookDeliveries(
        later.lastAcceptedAt == null ? lastAcceptedAt : later.lastAcceptedAt,
        refused + later.refused,
        refusing.lastRefusedAt,
        refusing.lastRefusal);
  }
}
