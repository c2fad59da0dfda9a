package dev.turnbook.query.readmodel;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/** The search index: the terms of each passage of text. */
public interface SearchRows {

  /** The chat of each passage that has the term, in no particular order. */
  List<String> chatsWithTerm(int term, int limit);

  Set<String> chatsWithTermAmong(int term, Collection<String> conversations);

  /** The names of the chat's passages that have the term, and rarely of others of its passages. */
  Set<String> passagesWithTerm(String conversation, int term);

  /** Changes one chat's passages, for which it need not read the index. */
  interface Editor {

    /** Puts terms in the search index, under a name that the conversation does not have. */
    void addPassage(String conversation, String name, int[] terms);

    void removePassage(String conversation, String name);
  }
}
