package dev.turnbook.application.sync;

import dev.turnbook.command.http.outbound.OutboundClient;
import dev.turnbook.command.http.outbound.OutboundHosts;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Makes one attempt at a delivery. */
@Component
record WebhookSender(OutboundHosts hosts, WebhookSigner signatures, Clock clock) {
  static final Duration TIMEOUT = Duration.ofSeconds(15);

  /** Returns the failure, or empty when the receiver took the message. */
  Optional<FailedAttempt> send(String subscription, String url, Webhook webhook)
      throws InterruptedException {
    long now = clock.instant().getEpochSecond();
    HttpRequest request =
        HttpRequest.newBuilder(hosts.require("url", url))
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .header("User-Agent", "Turnbook")
            .header("webhook-id", webhook.id())
            .header("webhook-timestamp", Long.toString(now))
            .header("webhook-signature", signatures.sign(subscription, webhook, now))
            .POST(HttpRequest.BodyPublishers.ofString(webhook.body()))
            .build();
    try {
      HttpResponse<InputStream> answer =
          OutboundClient.HTTP.send(request, HttpResponse.BodyHandlers.ofInputStream());
      answer.body().close(); // Unread, as it may never end.
      int status = answer.statusCode();
      return status / 100 == 2
          ? Optional.empty()
          : Optional.of(FailedAttempt.answered(status, answer.headers(), clock.instant()));
    } catch (HttpTimeoutException e) {
      return Optional.of(
          FailedAttempt.because(
              "The receiver did not answer within %d s".formatted(TIMEOUT.toSeconds())));
    } catch (IOException e) {
      return Optional.of(
          FailedAttempt.because(
              "The connection to the receiver failed: " + e.getClass().getSimpleName()));
    }
  }
}
