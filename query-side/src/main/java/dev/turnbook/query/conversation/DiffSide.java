package dev.turnbook.query.conversation;

import dev.turnbook.query.conversation.ConversationDiff.Content;
import dev.turnbook.query.readmodel.MessageSource;
import java.util.Optional;
import java.util.Set;

/**
 * One of the two versions that a diff compares.
 *
 * @param view empty where the chat was no conversation, so that a diff can begin there
 * @param expired what the version had and the view lacks
 */
record DiffSide(long version, Optional<ConversationView> view, Set<Content> expired) {

  boolean isImported() {
    return view.filter(found -> found.summary().source() == MessageSource.IMPORTED).isPresent();
  }

  boolean lacksMessages() {
    return expired.contains(Content.MESSAGES) || expired.contains(Content.TRACES);
  }
}
