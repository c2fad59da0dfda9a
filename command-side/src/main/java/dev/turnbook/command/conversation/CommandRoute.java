package dev.turnbook.command.conversation;

/** How commands reach their aggregate. Called in a write transaction that has the log's lock. */
public interface CommandRoute {
  /** The commands take effect if, and only if, the transaction commits. */
  void send(CommandBatch run);

  /** The same, for a sender that needs the answer. */
  CommandOutcome ask(ConversationCommand command);
}
