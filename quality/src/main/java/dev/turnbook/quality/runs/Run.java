package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One run of a suite.
 *
 * @param number from 1, within the suite
 * @param actor the name of the key that began it
 * @param trials how often each case is tried
 */
public record Run(
    String id,
    String suiteId,
    String suiteName,
    int number,
    @Nullable String label,
    String actor,
    int trials,
    Instant startedAt,
    State state,
    Tally tests) {
  public enum State {
    RUNNING,
    FINISHED,
    /** Its runner ended or fell silent before the last test. */
    STOPPED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
