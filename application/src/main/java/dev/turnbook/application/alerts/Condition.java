package dev.turnbook.application.alerts;

import java.time.Duration;
import java.time.Instant;

/**
 * When a rule holds.
 *
 * @param above whether it holds above the threshold, or else below. At the threshold it never does.
 * @param minTurns the turns that the window needs for the rule to start
 */
public record Condition(
    Metric metric,
    boolean above,
    double threshold,
    int windowMinutes,
    int minTurns,
    AlertFilter filter) {
  private static final int MINUTES_PER_HOUR = 60;
  private static final int MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR;

  /**
   * Too few turns keep a rule from starting, but do not end it. It would else start and end again
   * and again while the traffic is near {@code minTurns}.
   */
  AlertState stateAfter(AlertState before, Reading reading) {
    Double value = reading.value();
    if (value == null || (reading.turns() < minTurns && before != AlertState.FIRING)) {
      return AlertState.NO_DATA;
    }
    if (above ? value > threshold : value < threshold) {
      return AlertState.FIRING;
    }
    return reading.turns() < minTurns ? AlertState.NO_DATA : AlertState.OK;
  }

  /** As a sentence without its full stop, which leaves the filter out. */
  public String describe() {
    return "Fires when the %s is %s over %s".formatted(metric.noun(), limit(), window());
  }

  /** Such as "above 5%". */
  String limit() {
    return (above ? "above " : "below ") + metric.show(threshold);
  }

  /** Such as "the last 2 hours". */
  String window() {
    if (windowMinutes % MINUTES_PER_DAY == 0) {
      return last(windowMinutes / MINUTES_PER_DAY, "day");
    }
    return windowMinutes % MINUTES_PER_HOUR == 0
        ? last(windowMinutes / MINUTES_PER_HOUR, "hour")
        : last(windowMinutes, "minute");
  }

  Instant windowStart(Instant end) {
    return end.minus(Duration.ofMinutes(windowMinutes));
  }

  private static String last(int count, String unit) {
    return "the last " + (count == 1 ? unit : count + " " + unit + 's');
  }
}
