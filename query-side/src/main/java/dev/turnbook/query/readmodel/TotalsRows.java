package dev.turnbook.query.readmodel;

/** Each workspace's counts of conversations, turns and spans. */
public interface TotalsRows {

  WorkspaceTotals totals(String workspace);

  /** Changes the totals. */
  interface Editor extends TotalsRows {

    void addToTotals(String workspace, WorkspaceTotals change);
  }
}
