package dev.turnbook.application.alerts;

import dev.turnbook.application.database.Database;
import dev.turnbook.application.sync.Webhook;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * The messages that wait for each rule's receiver, in order. Writes join the caller's transaction.
 */
@Component
record AlertOutbox(Database db) {
  private static final Logger log = LoggerFactory.getLogger(AlertOutbox.class);
  private static final int MAX_WAITING = 100;

  /** A start and its end go together, so that the receiver still sees the two take turns. */
  private static final int DROPPED_AT_ONCE = 2;

  void add(String ruleId, Webhook message) {
    db.update(
        """
        INSERT INTO alert_message (rule_id, place, id, body)
        SELECT ?, COALESCE(MAX(place), 0) + 1, ?, ? FROM alert_message WHERE rule_id = ?""",
        ruleId,
        message.id(),
        message.body(),
        ruleId);
    if (db.number("SELECT COUNT(*) FROM alert_message WHERE rule_id = ?", ruleId) > MAX_WAITING) {
      dropOldest(ruleId);
    }
  }

  Optional<Webhook> first(String ruleId) {
    return db.sql("SELECT id, body FROM alert_message WHERE rule_id = ? ORDER BY place LIMIT 1")
        .param(ruleId)
        .query((row, n) -> new Webhook(row.getString(1), row.getString(2)))
        .optional();
  }

  void noteDelivered(String ruleId, Webhook message, Instant at) {
    db.update(
        "UPDATE alert_rule SET failures = 0, last_error = NULL, delivered_at = ? WHERE id = ?",
        at.toEpochMilli(),
        ruleId);
    db.update("DELETE FROM alert_message WHERE rule_id = ? AND id = ?", ruleId, message.id());
  }

  void noteFailure(String ruleId, String cause) {
    db.update(
        "UPDATE alert_rule SET failures = failures + 1, last_error = ? WHERE id = ?",
        cause,
        ruleId);
  }

  /** Spares the first message, which may be under way. */
  private void dropOldest(String ruleId) {
    int dropped =
        db.update(
            """
            DELETE FROM alert_message WHERE rule_id = ?
              AND place IN (SELECT place FROM alert_message WHERE rule_id = ? ORDER BY place LIMIT ? OFFSET 1)""",
            ruleId,
            ruleId,
            DROPPED_AT_ONCE);
    db.update("UPDATE alert_rule SET dropped = dropped + ? WHERE id = ?", dropped, ruleId);
    log.warn("Too many messages of alert rule {} wait, so {} were dropped", ruleId, dropped);
  }
}
