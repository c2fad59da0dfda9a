package dev.turnbook.query.readmodel;

/** How far each partition of the event log is projected. */
public interface ProgressRows {

  /**
   * The position in the event log up to which all of these partitions are projected; 0 at first.
   */
  long progress(Partitions partitions);

  /** The greatest progress of any partition. */
  LogProgress furthest();

  /** Moves the progress on. */
  interface Editor extends ProgressRows {

    /** Progress never goes back. */
    void saveProgress(Partitions partitions, LogProgress progress);
  }
}
