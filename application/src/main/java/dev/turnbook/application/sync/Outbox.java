package dev.turnbook.application.sync;

import dev.turnbook.application.database.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** How far each subscription has come. Only the node that holds its lease can change that. */
@Component
class Outbox {
  /** The time of a disabled subscription's next attempt. */
  static final long NEVER = Long.MAX_VALUE;

  private static final Duration LEASE = WebhookSender.TIMEOUT.multipliedBy(2);
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(5);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(1);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofDays(1);
  private static final String FREE = "retry_at <= ? AND (leased_until <= ? OR leased_by = ?)";

  private final String node = UUID.randomUUID().toString();
  private final Database db;
  private final Clock clock;

  /**
   * A subscription's place.
   *
   * @param position up to which changes are delivered, or are in {@code waiting}
   */
  record Entry(
      String id,
      String workspace,
      String url,
      long position,
      @Nullable Webhook waiting,
      int failures) {}

  Outbox(Database db, Clock clock) {
    this.db = db;
    this.clock = clock;
  }

  /** Those that neither pause after a failure nor are with another node. */
  List<Entry> free() {
    long now = clock.millis();
    return db.sql("SELECT * FROM subscription WHERE " + FREE)
        .params(now, now, node)
        .query((row, n) -> entry(row))
        .list();
  }

  /** Takes or renews the lease, if the subscription is free. */
  Optional<Entry> lease(String id) {
    return db.transact(
        () -> {
          long now = clock.millis();
          return db.sql(
                  "UPDATE subscription SET leased_by = ?, leased_until = ? WHERE id = ? AND "
                      + FREE
                      + " RETURNING *")
              .params(node, now + LEASE.toMillis(), id, now, now, node)
              .query((row, n) -> entry(row))
              .optional();
        });
  }

  /** Moves past events that changed nothing in the workspace. */
  void pass(String id, long position) {
    set(id, "log_position = ?, failures = 0, last_error = NULL", position);
  }

  void put(String id, long position, Webhook webhook, Instant since) {
    set(
        id,
        "log_position = ?, message_id = ?, message_body = ?, message_since = ?",
        position,
        webhook.id(),
        webhook.body(),
        since.toEpochMilli());
  }

  void delivered(String id) {
    set(
        id,
        "message_id = NULL, message_body = NULL, message_since = NULL, failures = 0, last_error = NULL, delivered_at = ?",
        clock.millis());
  }

  void failed(Entry entry, FailedAttempt attempt) {
    long pause =
        Math.min(FIRST_PAUSE.toMillis() << Math.min(entry.failures, 20), LONGEST_PAUSE.toMillis());
    long asked = Math.min(attempt.retryAfter().toMillis(), LONGEST_RETRY_AFTER.toMillis());
    set(
        entry.id,
        "failures = failures + 1, last_error = ?, retry_at = ?",
        attempt.cause(),
        attempt.gone() ? NEVER : clock.millis() + Math.max(pause, asked));
  }

  void release(String id) {
    set(id, "leased_by = NULL, leased_until = 0");
  }

  private void set(String id, String assignments, Object... values) {
    db.inTransaction(
        () ->
            db.sql("UPDATE subscription SET " + assignments + " WHERE id = ? AND leased_by = ?")
                .params(values)
                .params(id, node)
                .update());
  }

  private static Entry entry(ResultSet row) throws SQLException {
    String message = row.getString("message_id");
    return new Entry(
        row.getString("id"),
        row.getString("workspace"),
        row.getString("url"),
        row.getLong("log_position"),
        message == null ? null : new Webhook(message, row.getString("message_body")),
        row.getInt("failures"));
  }
}
