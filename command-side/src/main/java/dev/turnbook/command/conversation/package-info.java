/**
 * The conversation aggregate. Start at {@link Decision} for the rules. {@link Conversation} adapts
 * them to Axon, and other packages send commands through {@link ConversationGateway}.
 */
@NullMarked
package dev.turnbook.command.conversation;

import org.jspecify.annotations.NullMarked;
