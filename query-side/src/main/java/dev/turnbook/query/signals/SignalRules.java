package dev.turnbook.query.signals;

import dev.turnbook.query.figures.facts.FactSummary;
import java.util.List;

/**
 * Finds signals while a conversation is projected. Both methods are pure, so a rebuild finds the
 * same, in whatever order the turns came.
 */
public interface SignalRules {
  /**
   * The signals of the current exchange, which has one at least if a call failed. They point only
   * at its own messages.
   */
  List<Signal> find(Surroundings at);

  /** From 0 to 1, for all the signals of a conversation. */
  double attention(List<Signal> signals, FactSummary conversation);
}
