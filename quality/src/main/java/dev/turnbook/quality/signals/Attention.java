package dev.turnbook.quality.signals;

import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.SignalKind;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * How much a conversation is worth reading. Its signals and its size add up to evidence, and
 * attention approaches 1 as the evidence grows.
 */
final class Attention {
  /** The user was probably failed. */
  private static final double GRAVE = 1;

  /** Something went wrong, and the user may or may not have been served. */
  private static final double TROUBLING = 0.5;

  /** Also common in conversations that go well. */
  private static final double SLIGHT = 0.1;

  /** A person has the conversation already, so a hand-off only orders those that are alike. */
  private static final double TIE_BREAK = 0.01;

  /**
   * Most failures leave no signal. Each turn is a chance to misunderstand, and each action one to
   * do harm. The two together stay below one grave signal.
   */
  private static final double MOST_FOR_EITHER = GRAVE / 2;

  private static final double TURNS_FOR_HALF = 20;
  private static final double ACTIONS_FOR_HALF = 2;

  private Attention() {}

  static double of(List<Signal> signals, long turns, long actions) {
    double evidence =
        MOST_FOR_EITHER
            * (turns / (turns + TURNS_FOR_HALF) + actions / (actions + ACTIONS_FOR_HALF));
    Map<SignalKind, Integer> seen = new EnumMap<>(SignalKind.class);
    List<Signal> heaviestFirst =
        signals.stream().sorted(Comparator.comparingDouble(Attention::weight).reversed()).toList();
    for (Signal signal : heaviestFirst) {
      // Each further signal of a kind tells half as much as the one before.
      evidence += Math.scalb(weight(signal), 1 - seen.merge(signal.kind(), 1, Integer::sum));
    }
    return 1 - StrictMath.exp(-evidence);
  }

  private static double weight(Signal signal) {
    return switch (signal.kind()) {
      case LOOP, NO_REPLY, UNSUPPORTED_VALUE, UNBACKED_CLAIM -> GRAVE;
      case TOOL_ERROR -> Boolean.TRUE.equals(signal.recovered()) ? SLIGHT : TROUBLING;
      case REPEATED_CALL, USER_REPEATED, DEAD_AIR, INTERRUPTIONS -> TROUBLING;
      case USER_CORRECTED, LOW_CONFIDENCE -> SLIGHT;
      case HAND_OFF -> TIE_BREAK;
    };
  }
}
