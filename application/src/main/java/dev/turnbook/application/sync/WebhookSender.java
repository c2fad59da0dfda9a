package dev.turnbook.application.sync;

import dev.turnbook.command.http.outbound.OutboundClient;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.shared.failure.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Makes one attempt at a delivery. */
@Component
public record WebhookSender(OutboundHosts hosts, WebhookSigner signatures, Clock clock) {
  public static final Duration TIMEOUT = Duration.ofSeconds(15);

  /**
   * Returns the failure, or empty when the receiver took the message.
   *
   * @param receiverId of the subscription or alert rule whose secret signs the message
   * @param ownHosts those that the URL may name besides the operator's
   */
  public Optional<FailedAttempt> send(
      String receiverId, String url, List<String> ownHosts, Webhook webhook)
      throws InterruptedException {
    URI allowed;
    try {
      allowed = hosts.require("url", url, ownHosts);
    } catch (Refusal e) {
      return Optional.of(FailedAttempt.because(e.detail()));
    }
    long now = clock.instant().getEpochSecond();
    HttpRequest request =
        HttpRequest.newBuilder(allowed)
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .header("User-Agent", "Turnbook")
            .header("webhook-id", webhook.id())
            .header("webhook-timestamp", Long.toString(now))
            .header("webhook-signature", signatures.sign(receiverId, webhook, now))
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
