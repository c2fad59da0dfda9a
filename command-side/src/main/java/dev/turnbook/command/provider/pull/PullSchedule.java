package dev.turnbook.command.provider.pull;

import static java.util.Objects.requireNonNull;

import dev.turnbook.command.provider.integration.Provider;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/** The reads that are owed, one for each connection and chat. Only a lease's holder ends one. */
@Component
public record PullSchedule(JdbcClient sql, TransactionOperations transactions, Clock clock) {
  /** The longest that one attempt may take. */
  public static final Duration READ_TIME = Duration.ofMinutes(10);

  private static final Duration LEASE = READ_TIME.plusMinutes(2);
  private static final Duration FIRST_AFTER = Duration.ofMinutes(1);

  /** Langfuse can show a trace 15 minutes late. */
  private static final Duration LAST_AFTER = Duration.ofMinutes(17);

  private static final Duration FIRST_PAUSE = Duration.ofMinutes(1);
  private static final Duration LONGEST_PAUSE = Duration.ofHours(6);

  /** About three days' worth. */
  private static final int MAX_ATTEMPTS = 20;

  private static final String DUE = "due_at <= ? AND leased_until <= ?";
  private static final String HELD = "integration_id = ? AND conversation_id = ? AND lease = ?";
  private static final String RELEASE = "UPDATE pull SET lease = NULL, leased_until = 0";

  /**
   * A read that this node has taken.
   *
   * @param beganAt when the first attempt that fetched anything was taken, else this one
   */
  public record Lease(
      String integration,
      String conversation,
      String token,
      Instant beganAt,
      int failures,
      PullProgress progress) {}

  /**
   * Plans two reads from each connection, inside a write transaction. A read that is due sooner
   * stays so, or a chat that is imported every few seconds would never be read.
   */
  public void plan(String workspace, String conversation) {
    long now = clock.millis();
    sql.sql(
            """
            INSERT INTO pull (integration_id, conversation_id, planned_at, due_at)
            SELECT id, ?, ?, ? FROM integration WHERE workspace = ? AND type IN (?, ?)
            ON CONFLICT (integration_id, conversation_id) DO UPDATE
            SET planned_at = excluded.planned_at, failures = 0,
              due_at = CASE WHEN pull.due_at < excluded.due_at THEN pull.due_at ELSE excluded.due_at END
            """)
        .params(
            conversation,
            now,
            now + FIRST_AFTER.toMillis(),
            workspace,
            Provider.LANGFUSE.label(),
            Provider.LANGSMITH.label())
        .update();
  }

  /** Call it inside a write transaction. */
  public void cancel(String workspace, String conversation) {
    sql.sql(
            "DELETE FROM pull WHERE integration_id IN (SELECT id FROM integration WHERE workspace = ?) AND conversation_id = ?")
        .params(workspace, conversation)
        .update();
  }

  public List<String> integrationsWithReadsDue() {
    long now = clock.millis();
    return sql.sql(
            "SELECT id FROM integration WHERE EXISTS (SELECT 1 FROM pull WHERE integration_id = integration.id AND "
                + DUE
                + ")")
        .params(now, now)
        .query((row, n) -> row.getString(1))
        .list();
  }

  /** Takes the read that has been due the longest. */
  public Optional<Lease> lease(String integration) {
    String token = UUID.randomUUID().toString();
    return requireNonNull(
        transactions.execute(
            status -> {
              long now = clock.millis();
              return sql.sql(
                      "UPDATE pull SET lease = ?, leased_until = ? WHERE integration_id = ? AND "
                          + DUE
                          + " AND conversation_id = (SELECT conversation_id FROM pull WHERE integration_id = ? AND "
                          + DUE
                          + " ORDER BY due_at LIMIT 1) RETURNING conversation_id, failures, began_at, fetched")
                  .params(
                      token, now + LEASE.toMillis(), integration, now, now, integration, now, now)
                  .query(
                      (row, n) ->
                          new Lease(
                              integration,
                              row.getString(1),
                              token,
                              Instant.ofEpochMilli(row.getObject(3) == null ? now : row.getLong(3)),
                              row.getInt(2),
                              new PullProgress(row.getString(4))))
                  .optional();
            }));
  }

  /** Moves on to the first read that was planned for after this one began, if there is one. */
  public void done(Lease lease) {
    end(lease, lease.beganAt.toEpochMilli());
  }

  private void end(Lease lease, long began) {
    write(
        lease, "DELETE FROM pull WHERE planned_at <= ? AND " + HELD, began - LAST_AFTER.toMillis());
    write(
        lease,
        RELEASE
            + ", failures = 0, began_at = NULL, fetched = '', due_at = planned_at + CASE WHEN planned_at > ? THEN ? ELSE ? END WHERE "
            + HELD,
        began - FIRST_AFTER.toMillis(),
        FIRST_AFTER.toMillis(),
        LAST_AFTER.toMillis());
  }

  /**
   * Tries again after a pause that doubles, unless the attempt got further or an import has asked
   * for sooner meanwhile.
   */
  public void failed(Lease lease) {
    if (lease.progress.advanced()) {
      keepProgress(lease);
      write(
          lease,
          RELEASE + ", failures = 0, due_at = ? WHERE " + HELD,
          clock.millis() + FIRST_PAUSE.toMillis());
      return;
    }
    if (lease.failures + 1 >= MAX_ATTEMPTS) {
      end(lease, clock.millis() - LEASE.toMillis());
      return;
    }
    long pause = Math.min(FIRST_PAUSE.toMillis() << lease.failures, LONGEST_PAUSE.toMillis());
    long now = clock.millis();
    write(
        lease,
        RELEASE
            + ", failures = failures + 1, due_at = CASE WHEN failures = 0 THEN ? ELSE ? END WHERE "
            + HELD,
        now + FIRST_PAUSE.toMillis(),
        now + pause);
  }

  /** Holds back all of a connection's reads, as its provider has asked. */
  public void pause(String integration, Duration time) {
    long until = clock.millis() + Math.min(time.toMillis(), LONGEST_PAUSE.toMillis());
    transactions.executeWithoutResult(
        status ->
            sql.sql("UPDATE pull SET due_at = ? WHERE integration_id = ? AND due_at < ?")
                .params(until, integration, until)
                .update());
  }

  /** Leaves the read as due as it was. */
  public void release(Lease lease) {
    if (lease.progress.advanced()) {
      keepProgress(lease);
    }
    write(lease, RELEASE + " WHERE " + HELD);
  }

  private void keepProgress(Lease lease) {
    write(
        lease,
        "UPDATE pull SET began_at = ?, fetched = ? WHERE " + HELD,
        lease.beganAt.toEpochMilli(),
        lease.progress.stored());
  }

  private void write(Lease lease, String statement, Object... values) {
    transactions.executeWithoutResult(
        status ->
            sql.sql(statement)
                .params(values)
                .params(lease.integration, lease.conversation, lease.token)
                .update());
  }
}
