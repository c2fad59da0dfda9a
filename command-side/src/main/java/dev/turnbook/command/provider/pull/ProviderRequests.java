package dev.turnbook.command.provider.pull;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.turnbook.command.provider.integration.Credentials;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.integration.ProviderFailure;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The requests of one pull. They share a deadline, and wait out a rate limit while it allows. */
final class ProviderRequests {
  static final Duration CHECK_TIME = Duration.ofSeconds(15);

  private static final Duration CALL_TIME = Duration.ofSeconds(60);

  /** LangSmith need not say how long to wait. Its windows are this long. */
  private static final Duration USUAL_WAIT = Duration.ofSeconds(10);

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(65);
  private static final int MAX_WAITS_IN_A_ROW = 5;

  private final ProviderClient client;
  private final Integration integration;
  private final Duration time;
  private final long deadlineNanos;

  ProviderRequests(ProviderClient client, Integration integration, Duration time) {
    this.client = client;
    this.integration = integration;
    this.time = time;
    this.deadlineNanos = System.nanoTime() + time.toNanos();
  }

  Credentials credentials() {
    return integration.credentials();
  }

  /** The base URL may end as {@code givenSuffix} does, since {@code path} repeats that. */
  HttpRequest.Builder request(Pattern givenSuffix, String path, Map<String, ?> query) {
    StringJoiner url = new StringJoiner("&", "?", "").setEmptyValue("");
    query.forEach((name, value) -> url.add(name + '=' + escape(value.toString())));
    return client.request(
        integration,
        givenSuffix.matcher(requireNonNull(integration.baseUrl())).replaceFirst("") + path + url);
  }

  JsonNode send(HttpRequest.Builder request) throws InterruptedException {
    for (int waits = 0; ; waits++) {
      if (left().isNegative()) {
        throw outOfTime();
      }
      try {
        return client.send(request.build(), Collections.min(List.of(left(), CALL_TIME)));
      } catch (ProviderFailure e) {
        Duration wait = e.retryAfter().orElse(USUAL_WAIT);
        if (e.status() != 429
            || waits == MAX_WAITS_IN_A_ROW
            || wait.compareTo(LONGEST_WAIT) > 0
            || wait.compareTo(left()) >= 0) {
          throw e.status() == 0 && left().toMillis() <= 1 ? outOfTime() : e;
        }
        Thread.sleep(wait.toMillis());
      }
    }
  }

  static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private Duration left() {
    return Duration.ofNanos(deadlineNanos - System.nanoTime());
  }

  private ProviderFailure outOfTime() {
    return new ProviderFailure("The read did not finish within %d s".formatted(time.toSeconds()));
  }
}
