package dev.turnbook.webapp.overview;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * The upright axis of a chart, from zero or below, in round steps.
 *
 * @param bottom in steps, as is {@code top}
 */
record Axis(double step, long bottom, long top) {

  private static final int MAX_STEPS = 4;

  /** The step is the least of 1, 2, 5, 10, 20 and so on that spans the values in a few steps. */
  static Axis spanning(double least, double greatest, double leastStep) {
    double low = Math.min(0, least);
    double high = Math.max(0, greatest);
    double needed = Math.max(leastStep, high / MAX_STEPS - low / MAX_STEPS);
    double power = Math.pow(10, Math.floor(Math.log10(needed)));
    double step =
        DoubleStream.of(power, 2 * power, 5 * power)
            .filter(each -> each >= needed)
            .findFirst()
            .orElse(10 * power);
    long bottom = (long) Math.floor(low / step);
    return new Axis(step, bottom, Math.max(bottom + 1, (long) Math.ceil(high / step)));
  }

  DoubleStream ticks() {
    return LongStream.rangeClosed(bottom, top).mapToDouble(i -> i * step).filter(Double::isFinite);
  }

  int y(double value) {
    return Chart.BOTTOM
        - (int) Math.round((value / step - bottom) / (top - bottom) * (Chart.BOTTOM - Chart.TOP));
  }
}
