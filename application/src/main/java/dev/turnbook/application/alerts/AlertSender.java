package dev.turnbook.application.alerts;

import dev.turnbook.application.sync.FailedAttempt;
import dev.turnbook.application.sync.Webhook;
import dev.turnbook.application.sync.WebhookSender;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Sends messages to a rule's receiver. */
@Component
public record AlertSender(
    WebhookSender webhooks, AlertUrlCipher urls, AlertMessages messages, Jobs jobs, Clock clock) {

  /** What became of a test message. */
  public record TestResult(boolean ok, String detail) {}

  /** Makes one attempt. If the receiver takes it, the messages that wait are sent now too. */
  public TestResult test(AlertRule rule) throws InterruptedException {
    Optional<FailedAttempt> failed = send(rule, messages.test(rule, clock.instant()));
    if (failed.isPresent()) {
      return new TestResult(false, failed.get().cause());
    }
    if (rule.delivery().waiting() > 0) {
      jobs.plan(AlertDeliveryJob.key(rule.id()), clock.instant());
    }
    return new TestResult(true, "The receiver took the test message");
  }

  /** Returns the failure, or empty when the receiver took the message. */
  Optional<FailedAttempt> send(AlertRule rule, Webhook message) throws InterruptedException {
    return webhooks.send(rule.id(), urls.open(rule), rule.format().ownHosts(), message);
  }
}
