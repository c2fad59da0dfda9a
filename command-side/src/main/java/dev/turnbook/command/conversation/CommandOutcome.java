package dev.turnbook.command.conversation;

/** The aggregate's answer to a command, and its version afterwards. */
public record CommandOutcome(Result result, long version) {
  public enum Result {
    ACCEPTED,
    /** Accepted, and an import made a new conversation. */
    CREATED,
    /** Nothing happened: an import's precondition failed, or a post's chat is no conversation. */
    STALE,
    /** Nothing happened: the conversation is erased. */
    ERASED
  }
}
