package dev.turnbook.application.alerts;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one look at a rule's window found.
 *
 * @param at the end of the window
 * @param value null when there was nothing to measure
 * @param issues the ids of those that the value counts, for a message's link; never stored
 */
public record Reading(
    Instant at, @Nullable Double value, long turns, @JsonIgnore List<String> issues) {
  Reading(Instant at, @Nullable Double value, long turns) {
    this(at, value, turns, List.of());
  }
}
