package dev.turnbook.quality.runs;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How far a test is, or how it ended. The names are a stored format. */
public enum ResultState {
  WAITING,
  RUNNING,
  PASSED,
  FAILED,
  /** Nothing failed, but something could not be told, as when no trace came. */
  UNDECIDED,
  /** The agent or a model gave no answer, which says nothing of the agent's conduct. */
  ERROR;

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public boolean hasEnded() {
    return this != WAITING && this != RUNNING;
  }

  /** Whether the chat was played to its end. */
  boolean wasPlayed() {
    return hasEnded() && this != ERROR;
  }
}
