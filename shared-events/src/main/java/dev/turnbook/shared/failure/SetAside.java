package dev.turnbook.shared.failure;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;

/**
 * Work that failed on its own and waits for a retry, so that the rest can go on.
 *
 * @param id the inbox item, or the conversation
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
