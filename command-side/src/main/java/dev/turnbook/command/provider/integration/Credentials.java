package dev.turnbook.command.provider.integration;

import org.jspecify.annotations.Nullable;

/** The secrets of an integration. Which are set depends on its provider. */
public record Credentials(
    @Nullable String publicKey,
    @Nullable String secretKey,
    @Nullable String apiKey,
    @Nullable String tenantId,
    @Nullable String webhookSecret) {
  @Override
  public String toString() {
    return "Credentials[hidden]";
  }
}
