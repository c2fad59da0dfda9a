package dev.turnbook.query.readmodel;

/** A workspace's counts. Turns are those of conversations; spans are all that have a chat. */
public record WorkspaceTotals(long conversations, long turns, long spans) {
  public static final WorkspaceTotals ZERO = new WorkspaceTotals(0, 0, 0);

  public WorkspaceTotals plus(WorkspaceTotals other) {
    return new WorkspaceTotals(
        conversations + other.conversations, turns + other.turns, spans + other.spans);
  }

  public WorkspaceTotals minus(WorkspaceTotals other) {
    return new WorkspaceTotals(
        conversations - other.conversations, turns - other.turns, spans - other.spans);
  }
}
