package dev.turnbook.query.conversation;

import dev.turnbook.query.model.Head;
import org.jspecify.annotations.Nullable;

/**
 * A conversation that a filter finds.
 *
 * @param snippet absent unless the filter has a search
 */
public record Match(Head head, @Nullable String snippet) {}
