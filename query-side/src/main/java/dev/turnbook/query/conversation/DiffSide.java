package dev.turnbook.query.conversation;

import dev.turnbook.query.conversation.ConversationDiff.Content;
import dev.turnbook.query.readmodel.MessageSource;
import dev.turnbook.shared.score.Score;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One of the two versions that a diff compares.
 *
 * @param view empty where the chat was no conversation, so that a diff can begin there
 * @param scores those of the conversation and of its turns
 * @param expired what the version had and the view lacks
 */
record DiffSide(
    long version, Optional<ConversationView> view, List<Score> scores, Set<Content> expired) {

  boolean isImported() {
    return view.filter(found -> found.summary().source() == MessageSource.IMPORTED).isPresent();
  }

  boolean lacksMessages() {
    return expired.contains(Content.MESSAGES) || expired.contains(Content.TRACES);
  }
}
