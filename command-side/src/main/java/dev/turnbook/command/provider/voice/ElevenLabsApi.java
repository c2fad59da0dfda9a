package dev.turnbook.command.provider.voice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.command.provider.integration.ConnectionCheck;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Provider;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import dev.turnbook.shared.failure.Refusal;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reads conversations from ElevenLabs, and waits out its rate limit. */
@Component
record ElevenLabsApi(ProviderClient client) implements ConnectionCheck {
  static final String KEY_HEADER = "xi-api-key";
  private static final String CONVERSATIONS = "/v1/convai/conversations";
  private static final Pattern CALL_ID = Pattern.compile("[\\w-]{1,200}");
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  /** With a last attempt, this stays under the two minutes that the command line waits. */
  private static final Duration MAX_WAITING = Duration.ofSeconds(75);

  private static final int MAX_TRIES_WHEN_LIMITED = 7;
  private static final int MAX_TRIES_WHEN_FAILING = 2;

  @Override
  public Provider provider() {
    return Provider.ELEVENLABS;
  }

  @Override
  public boolean appliesTo(Integration integration) {
    return integration.type() == provider() && integration.credentials().apiKey() != null;
  }

  @Override
  public String check(Integration integration) throws InterruptedException {
    list(integration, Map.of("page_size", "1"));
    return "ElevenLabs accepts the key.";
  }

  JsonNode list(Integration integration, Map<String, String> query) throws InterruptedException {
    JsonNode page =
        get(
            integration,
            query.entrySet().stream()
                .map(pair -> pair.getKey() + '=' + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&", integration.baseUrl() + CONVERSATIONS + '?', "")));
    if (!page.path("conversations").isArray()) {
      throw new ProviderFailure(
          "The provider's answer is no list of conversations. Check baseUrl.");
    }
    return page;
  }

  /** Fetches a voice call together with its trace. */
  JsonNode conversation(Integration integration, String callId) throws InterruptedException {
    JsonNode conversation = get(integration, url(integration, callId) + "?format=opentelemetry");
    if (!conversation.path("conversation_id").stringValue("").equals(callId)) {
      throw new ProviderFailure(
          "The provider answered with another conversation than the one asked for");
    }
    return conversation;
  }

  URI monitorAddress(Integration integration, String callId) {
    URI allowed =
        client.allowed(
            integration, url(integration, callId) + "/monitor?events_format=opentelemetry");
    return URI.create(allowed.toString().replaceFirst("(?i)^http", "ws"));
  }

  /** Returns an id that is safe in a path, or refuses it. */
  static String requireCallId(String id) {
    if (!CALL_ID.matcher(id).matches()) {
      throw Refusal.invalid(
          "conversationId must be an ElevenLabs conversation id: up to 200 letters, digits, _ and -");
    }
    return id;
  }

  private static String url(Integration integration, String callId) {
    return integration.baseUrl() + CONVERSATIONS + '/' + callId;
  }

  private JsonNode get(Integration integration, String url) throws InterruptedException {
    HttpRequest request =
        client
            .request(integration, url)
            .header(KEY_HEADER, requireNonNull(integration.credentials().apiKey()))
            .build();
    long start = System.nanoTime();
    for (int tries = 1; ; tries++) {
      try {
        return client.send(request, TIMEOUT);
      } catch (ProviderFailure e) {
        int maxTries =
            e.status() == 429
                ? MAX_TRIES_WHEN_LIMITED
                : e.status() >= 500 ? MAX_TRIES_WHEN_FAILING : 1;
        Duration wait = e.retryAfter().orElse(Duration.ofSeconds(1L << (tries - 1)));
        if (tries >= maxTries
            || wait.plusNanos(System.nanoTime() - start).compareTo(MAX_WAITING) > 0) {
          throw e;
        }
        Thread.sleep(wait.toMillis());
      }
    }
  }
}
