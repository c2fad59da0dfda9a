package dev.turnbook.command.conversation;

import java.util.List;

/** Commands of one transaction to one conversation, which is then loaded and saved once for all. */
public record CommandBatch(String conversation, List<ConversationCommand> commands) {}
