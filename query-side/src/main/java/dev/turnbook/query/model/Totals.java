package dev.turnbook.query.model;

/** A workspace's counts. Turns are those of conversations; spans are all that have a chat. */
public record Totals(long conversations, long turns, long spans) {
  public static final Totals ZERO = new Totals(0, 0, 0);

  public Totals plus(Totals other) {
    return new Totals(
        conversations + other.conversations, turns + other.turns, spans + other.spans);
  }

  public Totals minus(Totals other) {
    return new Totals(
        conversations - other.conversations, turns - other.turns, spans - other.spans);
  }
}
