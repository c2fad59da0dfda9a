package dev.turnbook.application.alerts;

import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.application.sync.FailedAttempt;
import dev.turnbook.application.sync.Webhook;
import dev.turnbook.application.sync.WebhookSender;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Sends a rule's waiting messages in order, one in each run. */
@Component
record AlertDeliveryJob(AlertRules rules, AlertOutbox outbox, AlertSender sender, Clock clock)
    implements JobHandler {
  private static final BackOff BACK_OFF = new BackOff(Duration.ofSeconds(5), Duration.ofMinutes(5));
  private static final Kind KIND =
      new Kind("alert-delivery", WebhookSender.TIMEOUT.multipliedBy(2), BACK_OFF);

  static Jobs.Key key(String ruleId) {
    return new Jobs.Key(KIND.name(), ruleId, "");
  }

  @Override
  public Kind kind() {
    return KIND;
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    String id = job.key().lane();
    AlertRule rule = rules.find(id).orElse(null);
    Webhook message = outbox.first(id).orElse(null);
    if (rule == null || message == null) {
      return Outcome.done();
    }
    FailedAttempt failed = sender.send(rule, message).orElse(null);
    Instant now = clock.instant();
    if (failed == null) {
      return Outcome.againAt(now).writing(() -> outbox.noteDelivered(id, message, now));
    }
    return Outcome.failed(job, failed.retryAt(now, BACK_OFF.pause(rule.delivery().failures())))
        .writing(() -> outbox.noteFailure(id, failed.cause()));
  }
}
