package dev.turnbook.command.provider.integration;

import dev.turnbook.command.http.outbound.OutboundClient;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** Calls a provider's JSON API: allowed hosts alone, no redirects, bounded in time and size. */
@Component
public record ProviderClient(OutboundHosts hosts) {
  private static final int MAX_ANSWER_MIB = 32;

  /** An answer of any status. The body of a refusal may repeat the request, so never show it. */
  public record Answer(JsonNode body, @Nullable ProviderFailure refusal) {}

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
    return json(
        call(
                request,
                timeout,
                head -> {
                  if (head.statusCode() / 100 != 2) {
                    throw refused(head.statusCode(), head.headers());
                  }
                  return new BoundedBody(MAX_ANSWER_MIB);
                })
            .body());
  }

  /** Like {@link #send}, but also returns a refusal, whose body may tell its cause. */
  public Answer exchange(HttpRequest request, Duration timeout, int maxMib)
      throws InterruptedException {
    HttpResponse<byte[]> answer = call(request, timeout, head -> new BoundedBody(maxMib));
    if (answer.statusCode() / 100 == 2) {
      return new Answer(json(answer.body()), null);
    }
    ProviderFailure refusal = refused(answer.statusCode(), answer.headers());
    try {
      return new Answer(json(answer.body()), refusal);
    } catch (ProviderFailure noJson) {
      return new Answer(MissingNode.getInstance(), refusal);
    }
  }

  private static HttpResponse<byte[]> call(
      HttpRequest request, Duration timeout, HttpResponse.BodyHandler<byte[]> body)
      throws InterruptedException {
    CompletableFuture<HttpResponse<byte[]>> call = OutboundClient.HTTP.sendAsync(request, body);
    try {
      return call.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new ProviderFailure(
          "The provider did not answer within %d s".formatted(timeout.toSeconds()));
    } catch (ExecutionException e) {
      Throwable cause = NestedExceptionUtils.getMostSpecificCause(e);
      if (cause instanceof ProviderFailure failure) {
        throw failure;
      }
      String detail = "The connection to the provider failed: " + cause.getClass().getSimpleName();
      boolean unsent =
          e.getCause() instanceof ConnectException
              || e.getCause() instanceof HttpConnectTimeoutException
              || e.getCause() instanceof SSLHandshakeException;
      throw unsent ? ProviderFailure.unsent(detail) : new ProviderFailure(detail);
    } finally {
      call.cancel(true);
    }
  }

  private static JsonNode json(byte[] body) {
    try {
      return Json.INPUT.readTree(body);
    } catch (JacksonException | NumberFormatException e) {
      throw new ProviderFailure(
          "The provider's answer is not JSON that can be read. Check baseUrl.");
    }
  }

  private static ProviderFailure refused(int status, HttpHeaders headers) {
    String meaning =
        switch (status) {
          case 401, 403 -> ": it refuses the credentials";
          case 429 -> ": its rate limit is reached";
          default -> status / 100 == 3 ? ", and redirects are not followed" : "";
        };
    return new ProviderFailure(
        "The provider answered " + status + meaning,
        status,
        headers
            .firstValue("Retry-After")
            .filter(seconds -> seconds.matches("\\d{1,6}"))
            .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
            .orElse(null));
  }
}
