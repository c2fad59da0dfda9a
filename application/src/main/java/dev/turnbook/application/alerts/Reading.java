package dev.turnbook.application.alerts;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What one look at a rule's window found.
 *
 * @param at the end of the window
 * @param value null when there was nothing to measure
 */
public record Reading(Instant at, @Nullable Double value, long turns) {}
