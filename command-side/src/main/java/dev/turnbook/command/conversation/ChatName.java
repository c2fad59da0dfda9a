package dev.turnbook.command.conversation;

/** What an aggregate is for: a chat, or the traces of a test that name no chat. */
public record ChatName(Kind kind, String value) {
  /** The two name spaces. They are apart so that a test's id cannot hide a real chat. */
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
