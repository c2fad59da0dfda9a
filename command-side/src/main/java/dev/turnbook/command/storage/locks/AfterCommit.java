package dev.turnbook.command.storage.locks;

import java.util.ArrayList;
import java.util.List;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Runs actions after the current write transaction has committed, in the order given. */
public final class AfterCommit implements TransactionSynchronization {
  private final List<Runnable> actions = new ArrayList<>();
  private final List<Runnable> undoings = new ArrayList<>();

  private AfterCommit() {}

  public static void run(Runnable action) {
    pending().actions.add(action);
  }

  /** Registers an action that runs if the transaction does not commit. */
  public static void onRollback(Runnable undo) {
    pending().undoings.add(undo);
  }

  /**
   * All actions of a transaction use one callback, since Spring sorts its callbacks at every stage.
   */
  private static AfterCommit pending() {
    AfterCommit pending =
        (AfterCommit) TransactionSynchronizationManager.getResource(AfterCommit.class);
    if (pending == null) {
      pending = new AfterCommit();
      TransactionSynchronizationManager.registerSynchronization(pending);
      TransactionSynchronizationManager.bindResource(AfterCommit.class, pending);
    }
    return pending;
  }

  /** The actions run before the callback that frees the event log's lock. */
  @Override
  public int getOrder() {
    return 0;
  }

  @Override
  public void afterCommit() {
    actions.forEach(Runnable::run);
  }

  @Override
  public void afterCompletion(int status) {
    TransactionSynchronizationManager.unbindResource(AfterCommit.class);
    if (status != STATUS_COMMITTED) {
      undoings.forEach(Runnable::run);
    }
  }
}
