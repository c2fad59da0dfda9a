package dev.turnbook.application.integration;

import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.WebhookDeliveries;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An integration as the API shows it: without its secrets. */
public record IntegrationView(
    String id,
    Provider type,
    String name,
    @Nullable String baseUrl,
    @Nullable String webhookPath,
    Instant createdAt,
    @Nullable Instant lastSuccessAt,
    @Nullable Instant lastErrorAt,
    @Nullable String lastError,
    WebhookDeliveries deliveries) {

  public static @Nullable String webhookPath(Provider type, String id) {
    return switch (type) {
      case LANGFUSE, LANGSMITH, OPENAI, ANTHROPIC -> null;
      case ELEVENLABS, VAPI, RETELL -> "/webhooks/" + id;
    };
  }

  public static IntegrationView of(Integration integration) {
    return new IntegrationView(
        integration.id(),
        integration.type(),
        integration.name(),
        integration.baseUrl(),
        webhookPath(integration.type(), integration.id()),
        integration.createdAt(),
        integration.lastSuccessAt(),
        integration.lastErrorAt(),
        integration.lastError(),
        integration.deliveries());
  }
}
