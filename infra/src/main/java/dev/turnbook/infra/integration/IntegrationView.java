package dev.turnbook.infra.integration;

import dev.turnbook.command.integration.Integration;
import dev.turnbook.command.integration.Provider;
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
    @Nullable String lastError) {

  public static IntegrationView of(Integration integration) {
    String webhookPath =
        switch (integration.type()) {
          case LANGFUSE, LANGSMITH -> null;
          case ELEVENLABS, VAPI, RETELL -> "/webhooks/" + integration.id();
        };
    return new IntegrationView(
        integration.id(),
        integration.type(),
        integration.name(),
        integration.baseUrl(),
        webhookPath,
        integration.createdAt(),
        integration.lastSuccessAt(),
        integration.lastErrorAt(),
        integration.lastError());
  }
}
