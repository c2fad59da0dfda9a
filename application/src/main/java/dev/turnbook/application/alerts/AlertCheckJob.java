package dev.turnbook.application.alerts;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.freshness.Freshness;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.application.sync.Webhook;
import dev.turnbook.query.figures.analytics.Analytics;
import dev.turnbook.query.figures.analytics.Figures;
import dev.turnbook.query.figures.facts.TimeRange;
import dev.turnbook.query.figures.tally.FigureQuery;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Looks at one rule, again and again. A new state and its message commit together, and only for the
 * node that holds the job's lease, so each change is announced once.
 */
@Component
record AlertCheckJob(
    Database db,
    Jobs jobs,
    AlertRules rules,
    ErasedFilters erasedFilters,
    AlertOutbox outbox,
    AlertMessages messages,
    Analytics analytics,
    RegressedIssues regressed,
    Freshness freshness,
    Clock clock)
    implements JobHandler {
  private static final Logger log = LoggerFactory.getLogger(AlertCheckJob.class);
  private static final Duration INTERVAL = Duration.ofSeconds(10);
  private static final Kind KIND =
      new Kind("alert-check", Duration.ofSeconds(90), new BackOff(INTERVAL, INTERVAL));

  /**
   * A look that is this late follows a time in which Turnbook could take no spans. It waits as long
   * again for the senders to repeat them, or the gap would pass for silence.
   */
  private static final Duration GAP = Duration.ofMinutes(1);

  private static final String WAITED_AFTER_GAP = "waited";

  static Jobs.Key key(String workspace, String ruleId) {
    return new Jobs.Key(KIND.name(), workspace, ruleId);
  }

  @Override
  public Kind kind() {
    return KIND;
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    AlertRule rule = rules.find(job.key().name()).orElse(null);
    if (rule == null || erasedFilters.deleteIfChatIsErased(rule)) {
      return Outcome.done();
    }
    Instant now = clock.instant();
    if (job.dueAt().plus(GAP).isBefore(now) && !job.state().equals(WAITED_AFTER_GAP)) {
      return Outcome.againAt(now.plus(GAP)).keeping(WAITED_AFTER_GAP);
    }
    try {
      return Outcome.againAt(now.plus(INTERVAL)).writing(look(rule));
    } catch (RuntimeException e) {
      return Outcome.failed(job, now.plus(INTERVAL)).keeping("").writing(failure(rule, e));
    }
  }

  /** Returns the writes that record the look. */
  private Runnable look(AlertRule rule) throws InterruptedException {
    freshness.awaitShownWrites();
    Reading glance = read(rule);
    if (!startsOrEnds(rule, glance)) {
      return () -> store(rule, glance);
    }
    // A read model that lags looks like silence. Waiting for it hurries every merge, so that is
    // done only before a message.
    freshness.awaitAcknowledged();
    Reading reading = read(rule);
    if (!startsOrEnds(rule, reading)) {
      return () -> store(rule, reading);
    }
    Webhook message =
        rule.state() == AlertState.FIRING
            ? messages.ended(rule, reading)
            : messages.started(rule, reading);
    return () -> {
      // The job first, since a delivery that ends locks its job before the rule.
      jobs.plan(AlertDeliveryJob.key(rule.id()), reading.at());
      store(rule, reading);
      outbox.add(rule.id(), message);
    };
  }

  private Reading read(AlertRule rule) {
    Condition condition = rule.condition();
    Instant end = Instant.ofEpochMilli(clock.millis());
    Figures figures =
        analytics.total(
            rule.workspace(),
            new FigureQuery(
                TimeRange.of(condition.windowStart(end), end),
                ZoneOffset.UTC,
                condition.filter().conversations()));
    if (condition.metric().countsIssues()) {
      List<String> issues =
          regressed.since(
              rule.workspace(), condition.windowStart(end), condition.filter().conversations());
      return new Reading(end, (double) issues.size(), figures.turns(), issues);
    }
    return new Reading(end, condition.metric().valueIn(figures), figures.turns());
  }

  private static boolean startsOrEnds(AlertRule rule, Reading reading) {
    AlertState next = rule.condition().stateAfter(rule.state(), reading);
    return (next == AlertState.FIRING) != (rule.state() == AlertState.FIRING);
  }

  private void store(AlertRule rule, Reading reading) {
    AlertState state = rule.condition().stateAfter(rule.state(), reading);
    db.sql(
            "UPDATE alert_rule SET state = ?, since = ?, checked_at = ?, checked_value = ?, checked_turns = ?, check_error = NULL WHERE id = ?")
        .param(state.name())
        .param((state == rule.state() ? rule.since() : reading.at()).toEpochMilli())
        .param(reading.at().toEpochMilli())
        .param(reading.value())
        .param(reading.turns())
        .param(rule.id())
        .update();
  }

  private Runnable failure(AlertRule rule, RuntimeException e) {
    boolean unavailable =
        Failures.isOutage(e)
            || (e instanceof Refusal refusal && refusal.reason() == Refusal.Reason.UNAVAILABLE);
    String cause =
        unavailable
            ? "A store is out or behind, so the rule keeps its state"
            : "The figures could not be read; the server's log has the cause";
    if (!cause.equals(rule.checkError())) {
      log.warn("Alert rule {} could not be looked at: {}", rule.id(), Failures.describe(e));
    }
    return () -> db.update("UPDATE alert_rule SET check_error = ? WHERE id = ?", cause, rule.id());
  }
}
