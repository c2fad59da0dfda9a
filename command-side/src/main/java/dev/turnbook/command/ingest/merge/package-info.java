/**
 * Moves spans from the inbox to their conversations, or holds them until their trace names a chat.
 * Start at {@link InboxMerger}; the rules are in {@link Placement}.
 */
@NullMarked
package dev.turnbook.command.ingest.merge;

import org.jspecify.annotations.NullMarked;
