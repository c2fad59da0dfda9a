package dev.turnbook.application.sync;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.jobs.BackOff;
import dev.turnbook.application.jobs.BackgroundLoop;
import dev.turnbook.application.jobs.Job;
import dev.turnbook.application.jobs.JobHandler;
import dev.turnbook.application.jobs.Outcome;
import dev.turnbook.query.history.feed.ChangeFeed;
import dev.turnbook.query.projection.Projection;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.work.Jobs;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.DataClassRowMapper;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/**
 * Sends a subscription's changes in order. A run either stores the next message or sends it. The
 * job's state is the position in the event log at which it ends.
 */
@Component
record WebhookJob(
    Database db,
    Jobs jobs,
    ChangeFeed feed,
    WithheldChanges withheld,
    Projection projection,
    WebhookSender sender,
    Clock clock)
    implements JobHandler {

  private static final BackOff BACK_OFF = new BackOff(Duration.ofSeconds(5), Duration.ofHours(1));
  private static final Kind KIND =
      new Kind("webhook", WebhookSender.TIMEOUT.multipliedBy(2), BACK_OFF);
  private static final int CHANGES_PER_MESSAGE = 100;
  private static final RowMapper<Row> ROW = new DataClassRowMapper<>(Row.class);
  private static final String NO_FAILURE = "failures = 0, last_error = NULL";

  /** The changes up to {@code logPosition} are delivered, or are in the waiting message. */
  record Row(
      String id,
      String workspace,
      String url,
      long logPosition,
      @Nullable String messageId,
      @Nullable String messageBody,
      int failures) {}

  static Jobs.Key key(String subscription) {
    return new Jobs.Key(KIND.name(), subscription, "");
  }

  @Override
  public Kind kind() {
    return KIND;
  }

  @Bean
  BackgroundLoop planningWebhooks() {
    return BackgroundLoop.everySecond("planning webhooks", this::planThoseBehind);
  }

  private void planThoseBehind() {
    List<Row> idle = rows("NOT EXISTS (SELECT 1 FROM job WHERE lane = id)");
    if (!idle.isEmpty()) {
      withheld.announceMended();
      long shown = projection.position();
      idle.stream()
          .filter(row -> row.messageId != null || row.logPosition < shown)
          .forEach(row -> jobs.planIfAbsent(key(row.id), clock.instant(), Long.toString(shown)));
    }
  }

  @Override
  public Outcome run(Job job) throws InterruptedException {
    Row row = rows("id = ?", job.key().lane()).stream().findAny().orElse(null);
    if (row == null) {
      return Outcome.done();
    }
    try {
      if (row.messageId == null || row.messageBody == null) {
        return prepare(job, row);
      }
      String delivered =
          "message_id = NULL, message_body = NULL, message_since = NULL, delivered_at = ?, ";
      return sender
          .send(row.id, row.url, List.of(), new Webhook(row.messageId, row.messageBody))
          .map(attempt -> failed(job, row, attempt))
          .orElseGet(
              () ->
                  goOn(job, row.logPosition)
                      .writing(set(row, delivered + NO_FAILURE, clock.millis())));
    } catch (Refusal e) {
      return failed(job, row, FailedAttempt.because(e.detail()));
    }
  }

  private Outcome prepare(Job job, Row row) {
    ChangeFeed.Stretch stretch = feed.read(row.workspace, row.logPosition, CHANGES_PER_MESSAGE);
    if (stretch.end() == null) {
      return Outcome.done();
    }
    withheld.remember(stretch);
    long end = stretch.end().position();
    if (stretch.changes().isEmpty()) {
      return goOn(job, end).writing(set(row, "log_position = ?, " + NO_FAILURE, end));
    }
    Webhook message = Webhook.of(row.workspace, stretch.changes());
    long since = stretch.changes().get(0).at().toEpochMilli();
    String waiting = "log_position = ?, message_id = ?, message_body = ?, message_since = ?";
    return again(job).writing(set(row, waiting, end, message.id(), message.body(), since));
  }

  private Outcome goOn(Job job, long position) {
    boolean more = !job.state().isEmpty() && position < Long.parseLong(job.state());
    return more ? again(job) : Outcome.done();
  }

  private Outcome again(Job job) {
    return Outcome.againAt(clock.instant()).keeping(job.state());
  }

  /** The subscription has its own count of failures, since resuming it resets the job's. */
  private Outcome failed(Job job, Row row, FailedAttempt attempt) {
    return Outcome.failed(job, attempt.retryAt(clock.instant(), BACK_OFF.pause(row.failures)))
        .writing(set(row, "failures = failures + 1, last_error = ?", attempt.cause()));
  }

  private List<Row> rows(String condition, Object... values) {
    return db.sql("SELECT * FROM subscription WHERE " + condition).params(values).query(ROW).list();
  }

  private Runnable set(Row row, String assignments, Object... values) {
    String statement = "UPDATE subscription SET " + assignments + " WHERE id = ?";
    return () -> db.sql(statement).params(values).param(row.id).update();
  }
}
