package dev.turnbook.application.jobs;

import com.google.common.collect.Comparators;
import java.time.Duration;

/** Pauses that double with each failure in a row. */
public record BackOff(Duration first, Duration longest) {
  public Duration pause(int earlierFailures) {
    return Comparators.min(first.multipliedBy(1L << Math.min(earlierFailures, 30)), longest);
  }
}
