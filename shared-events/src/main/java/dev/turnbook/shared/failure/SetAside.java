package dev.turnbook.shared.failure;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;

/**
 * Work that failed through its own fault. It waits for a retry, so that other work can go on.
 *
 * @param id of the inbox item or of the conversation, depending on the stage
 */
public record SetAside(Stage stage, String id, Instant at, String cause) {
  /** Where the work failed. */
  public enum Stage {
    @JsonProperty("merge")
    MERGE,
    @JsonProperty("command")
    COMMAND,
    @JsonProperty("projection")
    PROJECTION
  }
}
