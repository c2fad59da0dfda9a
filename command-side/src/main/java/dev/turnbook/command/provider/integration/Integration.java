package dev.turnbook.command.provider.integration;

import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's connection to a provider.
 *
 * @param baseUrl without a slash at its end; null where Turnbook never calls the provider
 * @param lastError the cause of the latest failure, until something succeeds
 */
public record Integration(
    String id,
    String workspace,
    Provider type,
    String name,
    @Nullable String baseUrl,
    Credentials credentials,
    Instant createdAt,
    @Nullable Instant lastSuccessAt,
    @Nullable Instant lastErrorAt,
    @Nullable String lastError,
    WebhookDeliveries deliveries) {

  /** The actor that events name for the spans that come in through this integration. */
  public Caller caller() {
    return new Caller(workspace, new Actor(id, name));
  }
}
