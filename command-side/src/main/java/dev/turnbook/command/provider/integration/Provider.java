package dev.turnbook.command.provider.integration;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.shared.failure.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of integration, with the credentials that each takes and its own addresses. */
public enum Provider {
  LANGFUSE(
      List.of("publicKey", "secretKey"),
      List.of(),
      "cloud.langfuse.com",
      "us.cloud.langfuse.com",
      "jp.cloud.langfuse.com",
      "hipaa.cloud.langfuse.com"),
  LANGSMITH(
      List.of("apiKey"),
      List.of("tenantId"),
      "api.smith.langchain.com",
      "eu.api.smith.langchain.com",
      "apac.api.smith.langchain.com",
      "aws.api.smith.langchain.com",
      "azure.api.smith.langchain.com"),
  ELEVENLABS(
      List.of("webhookSecret"),
      List.of("apiKey"),
      "api.elevenlabs.io",
      "api.us.elevenlabs.io",
      "api.eu.residency.elevenlabs.io",
      "api.in.residency.elevenlabs.io",
      "api.sg.residency.elevenlabs.io"),
  VAPI(List.of("webhookSecret"), List.of()),
  RETELL(List.of("apiKey"), List.of()),
  OPENAI(List.of("apiKey"), List.of(), "api.openai.com"),
  ANTHROPIC(List.of("apiKey"), List.of(), "api.anthropic.com");

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> required;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> optional;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> hosts;

  Provider(List<String> required, List<String> optional, String... hosts) {
    this.required = required;
    this.optional = optional;
    this.hosts = List.of(hosts);
  }

  public static Provider named(String type) {
    return Stream.of(values())
        .filter(provider -> provider.label().equalsIgnoreCase(type))
        .findFirst()
        .orElseThrow(
            () ->
                Refusal.invalid(
                    "type must be one of %s, not %s"
                        .formatted(
                            Stream.of(values())
                                .map(Provider::label)
                                .collect(Collectors.joining(", ")),
                            Refusal.quote(type))));
  }

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it answers as a model, and brings in no traces. */
  public boolean isModel() {
    return this == OPENAI || this == ANTHROPIC;
  }

  public List<String> requiredFields() {
    return required;
  }

  public List<String> optionalFields() {
    return optional;
  }

  /** For a provider that has {@link #hosts}. */
  public String defaultBaseUrl() {
    return "https://" + hosts.get(0) + (this == OPENAI ? "/v1" : "");
  }

  /** The provider's own hosts, the default first. None where Turnbook never calls it. */
  public List<String> hosts() {
    return hosts;
  }
}
