package dev.turnbook.query.matching;

import java.util.List;
import java.util.Map;

/**
 * A match for each turn.
 *
 * @param marks by the index of each turn after which matching can be resumed
 */
public record Alignment(List<TurnMatch> matches, Map<Integer, Mark> marks) {

  /**
   * How far the best way to place some turns has come.
   *
   * @param lastAgreeing the last message that agrees with a turn
   * @param free the first message that no turn has taken
   */
  public record Mark(int lastAgreeing, int free) {}
}
