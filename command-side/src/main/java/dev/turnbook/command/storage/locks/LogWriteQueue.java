package dev.turnbook.command.storage.locks;

import static java.util.Objects.requireNonNull;

import dev.turnbook.shared.failure.Outage;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionOperations;

/**
 * Runs write transactions that need the event log's lock. Only two start at a time; the others wait
 * here, where they hold no database connection.
 */
@Component
public class LogWriteQueue {
  private static final Duration MAX_WAIT = Duration.ofSeconds(8);

  private final Semaphore slots = new Semaphore(2, true);
  private final TransactionOperations transactions;
  private final WriteLocks locks;

  LogWriteQueue(TransactionOperations transactions, WriteLocks locks) {
    this.transactions = transactions;
    this.locks = locks;
  }

  /** Runs a write transaction. Merges of spans may run beside it. */
  public <T> T write(Supplier<T> work) {
    return whenSlotIsFree(
        () -> {
          locks.lockEventLog();
          return work.get();
        });
  }

  /** Runs a write transaction while no merge runs, for work that may touch any trace. */
  public <T> T writeAlone(Supplier<T> work) {
    return whenSlotIsFree(
        () -> {
          locks.stopMerging();
          locks.lockEventLog();
          return work.get();
        });
  }

  private <T> T whenSlotIsFree(Supplier<T> work) {
    try {
      if (!slots.tryAcquire(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
        throw new Outage("The event log is busy");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Outage("Interrupted while waiting for the event log", e);
    }
    try {
      return requireNonNull(transactions.execute(status -> work.get()));
    } finally {
      slots.release();
    }
  }
}
