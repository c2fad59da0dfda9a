package dev.turnbook.webapp.privacy;

import dev.turnbook.webapp.page.Links;
import java.util.List;

/**
 * What an erasure would take, as its page shows it.
 *
 * @param chats the first of the chats that have content
 * @param chatCount all the chats that have content
 * @param neverSeen whether a chat id was given that nothing ever arrived under
 * @param fingerprint differs whenever an erasure would take other chats, traces, rules or judges
 */
public record DryRun(
    List<Chat> chats,
    int chatCount,
    int alreadyErased,
    boolean neverSeen,
    int heldTraces,
    List<String> alertRules,
    List<String> judges,
    String fingerprint) {
  /** A chat that is no conversation has only a history to link to. */
  public record Chat(String id, String chatId, boolean isConversation) {
    public String link() {
      return isConversation ? Links.conversation(id) : Links.history(id);
    }
  }

  public boolean holdsNothing() {
    return chatCount == 0 && heldTraces == 0 && alertRules.isEmpty() && judges.isEmpty();
  }
}
