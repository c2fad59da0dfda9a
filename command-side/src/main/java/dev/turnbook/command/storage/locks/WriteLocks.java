package dev.turnbook.command.storage.locks;

import java.util.Collection;

/**
 * Locks that last until the write transaction ends. Take them in the order of these methods. The
 * defaults suit a database that runs one write transaction at a time.
 */
public interface WriteLocks {
  WriteLocks NONE = new WriteLocks() {};

  /** Waits for every merge, and keeps new ones out. It stands for all traces' locks. */
  default void stopMerging() {}

  /** Begins a merge, beside any others. */
  default void beginMerging() {}

  /** Takes all the traces of a merge at once, each by any text that names it. */
  default void lockTraces(Collection<String> traces) {}

  /** One transaction at a time sends commands, so events commit in the order of their positions. */
  default void lockLog() {}

  /**
   * Larger merges write fewer pages, and keep an import or an acknowledgement waiting for longer.
   */
  default int tracesPerMerge() {
    return 1000;
  }

  /** What ends a {@code SELECT} that takes its rows, and passes over those that are taken. */
  default String claimingClause() {
    return "";
  }
}
