package dev.turnbook.query.readmodel;

import java.util.List;

/** A {@link HistoryRow} for each projected event. */
public interface HistoryRows {

  /** A conversation's events after a version, oldest first. */
  List<HistoryRow> history(String conversation, long afterVersion, int limit);

  /** A workspace's imports, newest first. */
  List<HistoryRow> imports(ImportQuery query);

  /** Adds to the history, which is never changed. */
  interface Editor extends HistoryRows {

    /**
     * Adds an event to its conversation's history, and an import also to its workspace's imports.
     */
    void addHistory(HistoryRow row, boolean isImport);
  }
}
