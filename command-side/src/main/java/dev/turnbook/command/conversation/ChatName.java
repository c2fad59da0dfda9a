package dev.turnbook.command.conversation;

/**
 * The name of an aggregate: a chat's external id, or a test's id. A test's aggregate holds those of
 * its traces that name no chat.
 */
public record ChatName(Kind kind, String value) {
  /** Chats and tests have separate name spaces, so that a test's id cannot hide a real chat. */
  public enum Kind {
    CHAT,
    TEST
  }

  public static ChatName chat(String externalId) {
    return new ChatName(Kind.CHAT, externalId);
  }

  public static ChatName test(String testId) {
    return new ChatName(Kind.TEST, testId);
  }
}
