package dev.turnbook.query.feed;

import dev.turnbook.query.model.HistoryRow;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.failure.Outage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows whether chats are conversations, so as to tell which of their events are changes. */
final class Standings {
  private static final int HISTORY_PAGE = 1000;
  private static final int MAX_REMEMBERED = 10_000;

  private final Map<String, Standing> remembered = new HashMap<>();
  private final ReadModel readModel;

  private enum Standing {
    NEVER,
    CONVERSATION,
    FORMER;

    Standing after(String type) {
      if (type.equals(EventType.CONVERSATION_BUILT.storedName())
          || type.equals(EventType.TRANSCRIPT_IMPORTED.storedName())) {
        return CONVERSATION;
      }
      boolean ends =
          type.equals(EventType.CONVERSATION_WITHDRAWN.storedName())
              || type.equals(EventType.CONVERSATION_ERASED.storedName());
      return ends && this == CONVERSATION ? FORMER : this;
    }
  }

  Standings(ReadModel readModel) {
    this.readModel = readModel;
  }

  /** Takes projected events in the log's order, from any position on. */
  Optional<Change> changeOf(ConversationEvent event) {
    if (remembered.size() > MAX_REMEMBERED) {
      remembered.clear();
    }
    Stamp stamp = event.stamp();
    Standing standing =
        remembered
            .computeIfAbsent(stamp.conversation(), id -> at(id, stamp.version() - 1))
            .after(EventType.of(event.getClass()).storedName());
    remembered.put(stamp.conversation(), standing);
    return kind(event, standing)
        .map(kind -> new Change(stamp.conversation(), stamp.version(), kind, stamp.at()));
  }

  private static Optional<Change.Kind> kind(ConversationEvent event, Standing after) {
    if (after == Standing.CONVERSATION) {
      return Optional.of(Change.Kind.UPDATED);
    }
    if (after == Standing.FORMER && event instanceof ConversationEvent.ConversationErased) {
      return Optional.of(Change.Kind.ERASED);
    }
    return event instanceof ConversationEvent.ConversationWithdrawn
        ? Optional.of(Change.Kind.WITHDRAWN)
        : Optional.empty();
  }

  private Standing at(String conversation, long version) {
    Standing standing = Standing.NEVER;
    for (long read = 0; read < version; read += HISTORY_PAGE) {
      long after = read;
      int wanted = (int) Math.min(HISTORY_PAGE, version - read);
      List<HistoryRow> history = readModel.read(rows -> rows.history(conversation, after, wanted));
      if (history.size() < wanted) {
        throw new Outage("The read model lacks the history of conversation " + conversation);
      }
      for (HistoryRow row : history) {
        standing = standing.after(row.type());
      }
    }
    return standing;
  }
}
