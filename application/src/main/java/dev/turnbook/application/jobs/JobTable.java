package dev.turnbook.application.jobs;

import dev.turnbook.application.database.Database;
import dev.turnbook.command.storage.locks.AfterCommit;
import dev.turnbook.shared.work.Jobs;
import dev.turnbook.shared.work.WakeUp;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient.StatementSpec;
import org.springframework.stereotype.Component;

/** The planned jobs and their leases, in the write database. */
@Component
class JobTable implements Jobs {
  private static final String KEY = "kind = :kind AND lane = :lane AND name = :name";
  private static final String DUE = "kind = :kind AND due_at <= :now AND leased_until <= :now";
  private static final String INSERT =
      "INSERT INTO job (kind, lane, name, planned_at, due_at, state) VALUES (:kind, :lane, :name, :now, :due, :state) ON CONFLICT (lane, kind, name) DO ";
  private static final String PLAN_AGAIN =
      """
      UPDATE SET planned_at = :now, failures = 0,
        due_at = CASE WHEN job.due_at < :due THEN job.due_at ELSE :due END,
        replanned_for = CASE WHEN job.replanned_for < :due THEN job.replanned_for ELSE :due END""";

  /** Steps through the index from lane to lane, so that a lane's backlog costs nothing. */
  private static final String DUE_LANES =
      """
      WITH RECURSIVE lanes (id) AS (
        SELECT MIN(lane) FROM job WHERE kind = :kind
        UNION ALL
        SELECT (SELECT MIN(lane) FROM job WHERE kind = :kind AND lane > id) FROM lanes WHERE id IS NOT NULL)
      SELECT id FROM lanes WHERE (SELECT 1 FROM job WHERE lane = id AND %s LIMIT 1) = 1"""
          .formatted(DUE);

  private static final String TAKE =
      """
      UPDATE job SET lease = :lease, leased_until = :now + :millis, replanned_for = NULL
      WHERE lane = :lane AND %1$s
        AND name = (SELECT name FROM job WHERE lane = :lane AND %1$s ORDER BY due_at LIMIT 1)
      RETURNING name, planned_at, due_at, failures, state"""
          .formatted(DUE);
  private static final String HELD = " WHERE lease = :lease AND " + KEY;
  private static final String END = "DELETE FROM job" + HELD + " AND replanned_for IS NULL";
  private static final String RELEASE =
      """
      UPDATE job SET lease = NULL, leased_until = 0, state = :state,
        failures = CASE WHEN replanned_for IS NULL THEN :failures ELSE 0 END,
        due_at = CASE WHEN replanned_for < :due THEN replanned_for ELSE :due END"""
          + HELD;

  final WakeUp arrivals = new WakeUp();
  private final Database db;
  private final Clock clock;

  JobTable(Database db, Clock clock) {
    this.db = db;
    this.clock = clock;
  }

  @Override
  public void plan(Key key, Instant dueAt) {
    insert(key, dueAt, "", PLAN_AGAIN);
  }

  @Override
  public void planIfAbsent(Key key, Instant dueAt, String state) {
    insert(key, dueAt, state, "NOTHING");
  }

  @Override
  public void postponeLane(String lane, Instant until) {
    long due = until.toEpochMilli();
    db.update("UPDATE job SET due_at = ? WHERE lane = ? AND due_at < ?", due, lane, due);
  }

  @Override
  public void cancel(Key key) {
    db.inTransaction(sql("DELETE FROM job WHERE " + KEY, key)::update);
  }

  @Override
  public void cancelLane(String lane) {
    db.update("DELETE FROM job WHERE lane = ?", lane);
  }

  List<String> dueLanes(String kind) {
    return sql(DUE_LANES, new Key(kind, "", "")).query((row, n) -> row.getString(1)).list();
  }

  /** Leases the lane's job that has been due the longest. */
  Optional<Job> take(JobHandler.Kind kind, String lane, String lease) {
    return db.transact(
        () ->
            sql(TAKE, new Key(kind.name(), lane, ""))
                .param("lease", lease)
                .param("millis", kind.lease().toMillis())
                .query(
                    (row, n) ->
                        new Job(
                            new Key(kind.name(), lane, row.getString("name")),
                            Instant.ofEpochMilli(row.getLong("planned_at")),
                            Instant.ofEpochMilli(row.getLong("due_at")),
                            row.getInt("failures"),
                            row.getString("state")))
                .optional());
  }

  /** Does nothing if the job was cancelled meanwhile, or another node has taken it over. */
  void finish(Key key, String lease, Outcome outcome) {
    Instant next = outcome.next();
    StatementSpec end = sql(END, key).param("lease", lease);
    StatementSpec release =
        sql(RELEASE, key)
            .param("lease", lease)
            .param("state", outcome.state())
            .param("failures", outcome.failures())
            .param("due", next == null ? Long.MAX_VALUE : next.toEpochMilli());
    db.inTransaction(
        () -> {
          if ((next == null && end.update() > 0) || release.update() > 0) {
            outcome.writes().run();
          }
        });
  }

  private void insert(Key key, Instant dueAt, String state, String onConflict) {
    db.inTransaction(
        () -> {
          long due = dueAt.toEpochMilli();
          sql(INSERT + onConflict, key).param("due", due).param("state", state).update();
          if (due <= clock.millis()) {
            AfterCommit.run(arrivals::raise);
          }
        });
  }

  private StatementSpec sql(String statement, Key key) {
    return db.sql(statement)
        .param("kind", key.kind())
        .param("lane", key.lane())
        .param("name", key.name())
        .param("now", clock.millis());
  }
}
