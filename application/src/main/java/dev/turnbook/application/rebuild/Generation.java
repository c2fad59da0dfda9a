package dev.turnbook.application.rebuild;

import com.fasterxml.jackson.annotation.JsonValue;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One build of the read model.
 *
 * @param target the position of the log when it began
 * @param comparedThrough the last chat that was compared with the live generation; empty at first
 */
public record Generation(
    String id,
    State state,
    Instant startedAt,
    long target,
    String comparedThrough,
    @Nullable String failure) {
  /** The names are stored. A generation that was live is ready again. */
  public enum State {
    RUNNING,
    READY,
    LIVE,
    FAILED;

    @JsonValue
    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
