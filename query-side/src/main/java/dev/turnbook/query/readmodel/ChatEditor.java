package dev.turnbook.query.readmodel;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can be changed of one chat. Reads see the changes made so far. */
public interface ChatEditor extends ChatRows {
  /** Saves a head in place of {@code previous}, which must be the stored one. */
  void saveHead(ChatHeader head, @Nullable ChatHeader previous);

  /** Saves a trace that the conversation does not have. */
  void addTrace(String conversation, TraceRow trace);

  void removeTrace(String conversation, String traceId);

  /** Saves a turn, as {@link #stored} gives it, under a key that the conversation does not have. */
  void addTurn(String conversation, TurnKey key, byte[] stored);

  void removeTurn(String conversation, TurnKey key);

  /** Puts these in the place of a document's pages from a number on. */
  void savePages(String conversation, ChatDocument kind, int from, List<byte[]> pages);

  default void saveDocument(String conversation, ChatDocument kind, byte[] json) {
    savePages(conversation, kind, 0, ChatDocument.split(json));
  }

  /** Puts terms in the search index, under a name that the conversation does not have. */
  void addPassage(String conversation, String name, int[] terms);

  void removePassage(String conversation, String name);

  /** Removes the conversation's traces, turns, documents, passages and places in tests. */
  void removeContent(String conversation);

  void addTestChat(String workspace, String testId, String conversation, Instant markedAt);

  void removeTestChat(String workspace, String testId, String conversation);
}
