package dev.turnbook.infra.postgres;

import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.shared.failure.Outage;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** PostgreSQL frees these locks when their transaction ends, or its node dies. */
final class AdvisoryLocks implements WriteLocks {
  /** Sets these locks apart from other programs'. */
  private static final int TURNBOOK = 0x7475726e;

  /** Each trace takes a lock, and PostgreSQL's lock table has some thousands of places. */
  private static final int MAX_TRACES_PER_MERGE = 500;

  private static final Duration MAX_WAIT = Duration.ofSeconds(8);

  /** Outlasts the database's lock, so that a rollback has left the aggregate cache first. */
  private final ReentrantLock logInThisNode = new ReentrantLock(true);

  private final JdbcClient sql;

  AdvisoryLocks(JdbcClient sql) {
    this.sql = sql;
  }

  @Override
  public void stopMerging() {
    lock("pg_advisory_xact_lock", "MERGING");
  }

  @Override
  public void beginMerging() {
    lock("pg_advisory_xact_lock_shared", "MERGING");
  }

  @Override
  public void lockTraces(Collection<String> traces) {
    // In rising order, so that two merges never wait for each other.
    long[] keys = traces.stream().mapToLong(String::hashCode).sorted().toArray();
    sql.sql("SELECT pg_advisory_xact_lock(key) FROM unnest(?) AS key").param(keys).query(row -> {});
  }

  @Override
  public void lockEventLog() {
    if (logInThisNode.isHeldByCurrentThread()) {
      return;
    }
    awaitTurn();
    TransactionSynchronizationManager.registerSynchronization(
        new TransactionSynchronization() {
          @Override
          public void afterCompletion(int status) {
            logInThisNode.unlock();
          }
        });
    lock("pg_advisory_xact_lock", "LOG");
  }

  @Override
  public int tracesPerMerge() {
    return MAX_TRACES_PER_MERGE;
  }

  @Override
  public String claimingClause() {
    return " FOR UPDATE SKIP LOCKED";
  }

  private void awaitTurn() {
    try {
      if (!logInThisNode.tryLock(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new Outage("The event log is busy");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Outage("Interrupted while waiting for the event log", e);
    }
  }

  private void lock(String function, String name) {
    sql.sql("SELECT " + function + "(?, ?)").params(TURNBOOK, name.hashCode()).query(row -> {});
  }
}
