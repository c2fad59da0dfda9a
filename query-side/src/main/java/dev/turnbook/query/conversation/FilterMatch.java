package dev.turnbook.query.conversation;

import dev.turnbook.query.readmodel.ChatHeader;
import org.jspecify.annotations.Nullable;

/**
 * A conversation that a filter finds.
 *
 * @param snippet absent unless the filter has a search
 */
public record FilterMatch(ChatHeader header, @Nullable String snippet) {}
