package dev.turnbook.command.storage.locks;

import java.util.Collection;

/**
 * Locks that last until the write transaction ends. Take them in the order of these methods. The
 * defaults suit a database that runs one write transaction at a time.
 */
public interface WriteLocks {
  WriteLocks NONE = new WriteLocks() {};

  /** Waits for running merges and keeps new ones out, which amounts to locking every trace. */
  default void stopMerging() {}

  /**
   * Marks the transaction as a merge. Merges run beside each other, but wait for {@link
   * #stopMerging}.
   */
  default void beginMerging() {}

  /** Locks all the traces of a merge at once. Each text is any key that identifies its trace. */
  default void lockTraces(Collection<String> traces) {}

  /**
   * Locks the event log. One transaction at a time sends commands, so events commit in the order of
   * their positions.
   */
  default void lockEventLog() {}

  /**
   * The most traces in one merge. Larger merges write fewer pages, but keep imports and
   * acknowledgements waiting for longer.
   */
  default int tracesPerMerge() {
    return 1000;
  }

  /** The SQL that makes a {@code SELECT} lock its rows and skip those that others have locked. */
  default String claimingClause() {
    return "";
  }
}
