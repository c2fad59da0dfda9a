/**
 * Finds the {@link Label}s that conversations are filtered by, such as the user and the agent.
 * Start at {@link Labels}.
 */
@NullMarked
package dev.turnbook.reader.label;

import org.jspecify.annotations.NullMarked;
