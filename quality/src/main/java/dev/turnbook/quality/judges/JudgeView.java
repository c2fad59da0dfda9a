package dev.turnbook.quality.judges;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A judge and how it fares.
 *
 * @param tokensToday spent or reserved since midnight in UTC
 * @param lastFailure stays after the judge has recovered
 * @param resumesAt only while it is backing off
 */
public record JudgeView(
    Judge judge,
    Status status,
    Coverage coverage,
    long tokensToday,
    @Nullable Failure lastFailure,
    @Nullable Instant resumesAt) {
  /** Whether the judge makes calls, or why not. */
  public enum Status {
    DRAFT,
    RUNNING,
    /** By an admin. */
    PAUSED,
    /** After a failure that should pass. */
    BACKING_OFF,
    /** By a failure that an admin must mend. */
    STOPPED;

    @JsonValue
    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** The cause holds nothing of a conversation. */
  public record Failure(String cause, Instant at) {}
}
