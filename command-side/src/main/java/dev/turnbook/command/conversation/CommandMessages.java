package dev.turnbook.command.conversation;

import dev.turnbook.command.conversation.ConversationCommand.OpenChat;
import org.axonframework.commandhandling.CommandMessage;
import org.axonframework.commandhandling.GenericCommandMessage;
import org.axonframework.messaging.GenericMessage;

/** Wraps commands for a command bus. */
public final class CommandMessages {
  private CommandMessages() {}

  public static CommandMessage<ConversationCommand> of(ConversationCommand command) {
    return new GenericCommandMessage<>(
        new GenericMessage<>(command),
        command instanceof OpenChat ? OpenChat.class.getName() : ConversationCommand.CHANGE);
  }
}
