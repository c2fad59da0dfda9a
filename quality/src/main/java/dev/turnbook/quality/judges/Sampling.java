package dev.turnbook.quality.judges;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;

/**
 * Draws a judge's sample. A conversation's lot never changes, so a larger share only adds to it.
 */
final class Sampling {
  private Sampling() {}

  static double probability(Schedule schedule, boolean hasSignals) {
    Double favoured = schedule.sampleWithSignals();
    return hasSignals && favoured != null ? favoured : schedule.sample();
  }

  static boolean takes(String judge, String conversation, double probability) {
    long hash = Hashing.sha256().hashString(judge + ' ' + conversation, UTF_8).asLong();
    return Math.scalb((double) (hash >>> 11), -53) < probability;
  }
}
