package dev.turnbook.webapp.settings;

import dev.turnbook.command.provider.integration.Provider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the pages say about a type of integration.
 *
 * @param webhookHelp where its webhook's address goes; null where it has none
 */
public record ProviderGuide(
    Provider type,
    String title,
    String purpose,
    List<Secret> secrets,
    @Nullable String webhookHelp) {
  /** A credential, by its name in the API. */
  public record Secret(String name, String label, String help) {}

  public static ProviderGuide of(Provider type) {
    return switch (type) {
      case LANGFUSE ->
          new ProviderGuide(
              type,
              "Langfuse",
              "Reads the traces of the chats that you import or look up.",
              List.of(
                  new Secret(
                      "publicKey",
                      "Public key",
                      "In the project's settings, under API Keys. It starts with pk-lf-."),
                  new Secret(
                      "secretKey",
                      "Secret key",
                      "Made together with the public key. It starts with sk-lf-.")),
              null);
      case LANGSMITH ->
          new ProviderGuide(
              type,
              "LangSmith",
              "Reads the traces of the chats that you import or look up.",
              List.of(
                  new Secret("apiKey", "API key", "In LangSmith's settings, under API Keys."),
                  new Secret(
                      "tenantId",
                      "Workspace id",
                      "Needed with an organization's key. It is in the workspace's settings.")),
              null);
      case ELEVENLABS ->
          new ProviderGuide(
              type,
              "ElevenLabs",
              "Receives each call when it ends, and can fetch earlier ones.",
              List.of(
                  new Secret(
                      "webhookSecret",
                      "Webhook secret",
                      "ElevenLabs shows it once, when you make the webhook."),
                  new Secret(
                      "apiKey",
                      "API key",
                      "For fetching earlier calls and following live ones. It is under API Keys.")),
              "A post-call webhook in ElevenLabs replaces the one before it, and an agent's replaces the workspace's. If you have one, keep it and have it forward each body here unchanged, with its ElevenLabs-Signature header. Otherwise paste this address there, keep the JSON format, and turn retries on.");
      case VAPI ->
          new ProviderGuide(
              type,
              "Vapi",
              "Receives each call when it ends.",
              List.of(
                  new Secret(
                      "webhookSecret",
                      "Webhook secret",
                      "Choose a long random one, and send it as the bearer token of each report.")),
              "Vapi sends all of a call's events to one Server URL, and some need answers that Turnbook cannot give. If the assistant, its phone number or your account has a Server URL, keep it and have that server forward each end-of-call-report here. Only if none has one, paste this address as the assistant's, with end-of-call-report as its only server message and retries on.");
      case OPENAI ->
          new ProviderGuide(
              type,
              "OpenAI or compatible",
              "A model for judges and questions. Nothing is sent until you use it.",
              List.of(
                  new Secret("apiKey", "API key", "For a server that needs none, type any word.")),
              null);
      case ANTHROPIC ->
          new ProviderGuide(
              type,
              "Anthropic",
              "A model for judges and questions. Nothing is sent until you use it.",
              List.of(new Secret("apiKey", "API key", "In the Console, under API keys.")),
              null);
      case RETELL ->
          new ProviderGuide(
              type,
              "Retell",
              "Receives each call when it ends.",
              List.of(
                  new Secret(
                      "apiKey",
                      "API key",
                      "In Retell's settings, under API Keys: the one that is marked as signing webhooks.")),
              "Retell sends to one webhook, and an agent's replaces the account's. If you have one, keep it and have it forward call_ended and call_analyzed here unchanged, with the X-Retell-Signature header. Otherwise paste this address as the account's webhook URL.");
    };
  }

  public boolean requires(Secret secret) {
    return type.requiredFields().contains(secret.name());
  }

  /** Whether Turnbook calls the provider, which then has an address and can be tested. */
  public boolean isCalled() {
    return !type.hosts().isEmpty();
  }

  public String nameHelp() {
    return type.isModel()
        ? "People choose the connection by it."
        : "History shows it beside what came in this way.";
  }

  public String addressHelp() {
    String use =
        type == Provider.OPENAI
            ? "For a compatible server such as vLLM or Ollama: its address up to /chat/completions, which usually ends in /v1."
            : type.isModel() ? "For a gateway." : "For another region.";
    return use + " A host of your own must be in the server's TURNBOOK_OUTBOUND_HOSTS.";
  }

  /** What happens when an integration of this type is removed. */
  public String removal() {
    return type.isModel()
        ? "Judges and questions can no longer use it, and its key is deleted. Earlier verdicts stay."
        : "Nothing more comes in through it, and its secrets are deleted. What it brought in stays.";
  }

  Map<String, String> labels() {
    Map<String, String> labels = new HashMap<>(Map.of("name", "Name", "baseUrl", "Address"));
    secrets.forEach(secret -> labels.put(secret.name(), secret.label()));
    return labels;
  }
}
