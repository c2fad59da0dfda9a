/**
 * The events that make up a chat's history. Start at {@link ConversationEvent}; {@link EventType}
 * says how each is stored.
 */
@NullMarked
package dev.turnbook.shared.event;

import org.jspecify.annotations.NullMarked;
