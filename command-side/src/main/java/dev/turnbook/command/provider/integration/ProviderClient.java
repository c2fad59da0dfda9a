package dev.turnbook.command.provider.integration;

import dev.turnbook.command.http.outbound.OutboundClient;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls a provider's JSON API: allowed hosts alone, no redirects, bounded in time and size. */
@Component
public record ProviderClient(OutboundHosts hosts) {
  private static final int MAX_ANSWER_MIB = 32;

  /** Checks the host again, as the setting may have changed since the integration was made. */
  public URI allowed(Integration integration, String url) {
    try {
      hosts.require("baseUrl", url.split("\\?", 2)[0], integration.type().hosts());
      return URI.create(url);
    } catch (Refusal e) {
      throw new ProviderFailure(e.detail());
    }
  }

  public HttpRequest.Builder request(Integration integration, String url) {
    return HttpRequest.newBuilder(allowed(integration, url))
        .header("Accept", "application/json")
        .header("User-Agent", "Turnbook");
  }

  /**
   * Returns the body of a 2xx answer that has arrived whole within {@code timeout}.
   *
   * @throws ProviderFailure on anything else
   */
  public JsonNode send(HttpRequest request, Duration timeout) throws InterruptedException {
    CompletableFuture<HttpResponse<byte[]>> call =
        OutboundClient.HTTP.sendAsync(
            request,
            head -> {
              if (head.statusCode() / 100 != 2) {
                throw refused(head);
              }
              return new BoundedBody(MAX_ANSWER_MIB);
            });
    try {
      return Json.INPUT.readTree(call.get(timeout.toMillis(), TimeUnit.MILLISECONDS).body());
    } catch (TimeoutException e) {
      throw new ProviderFailure(
          "The provider did not answer within %d s".formatted(timeout.toSeconds()));
    } catch (ExecutionException e) {
      Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
      throw cause instanceof ProviderFailure failure
          ? failure
          : new ProviderFailure(
              "The connection to the provider failed: " + cause.getClass().getSimpleName());
    } catch (JacksonException | NumberFormatException e) {
      throw new ProviderFailure(
          "The provider's answer is not JSON that can be read. Check baseUrl.");
    } finally {
      call.cancel(true);
    }
  }

  private static ProviderFailure refused(HttpResponse.ResponseInfo head) {
    int status = head.statusCode();
    String meaning =
        switch (status) {
          case 401, 403 -> ": it refuses the credentials";
          case 429 -> ": its rate limit is reached";
          default -> status / 100 == 3 ? ", and redirects are not followed" : "";
        };
    return new ProviderFailure(
        "The provider answered " + status + meaning,
        status,
        head.headers()
            .firstValue("Retry-After")
            .filter(seconds -> seconds.matches("\\d{1,6}"))
            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
            .orElse(null));
  }
}
