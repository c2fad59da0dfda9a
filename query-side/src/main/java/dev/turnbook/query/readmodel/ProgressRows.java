package dev.turnbook.query.readmodel;

/** How far each partition of the event log is projected. */
public interface ProgressRows {

  /** The position in the event log up to which all of these shares are projected; 0 at first. */
  long progress(Partitions shares);

  /** The greatest progress of any share. */
  LogProgress furthest();

  /** Moves the progress on. */
  interface Editor extends ProgressRows {

    /** Progress never goes back. */
    void saveProgress(Partitions shares, LogProgress progress);
  }
}
