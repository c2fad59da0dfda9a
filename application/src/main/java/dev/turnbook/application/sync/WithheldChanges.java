package dev.turnbook.application.sync;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.turnbook.application.database.Database;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.query.history.feed.ChangeFeed;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/**
 * Remembers the set-aside conversations that a cursor has passed, and gives each a new version once
 * it is mended. That is kept on the write side, since deleting the read model is one way to mend.
 */
@Component
public record WithheldChanges(
    Database db, ReadModel readModel, LogWriteQueue queue, ConversationGateway conversations) {
  private static final Logger log = LoggerFactory.getLogger(WithheldChanges.class);
  private static final int HEADS_AT_ONCE = 500;
  private static final Actor OPERATOR = new Actor("admin", "admin");

  /** Stores what a stretch of the feed withheld. Call it before its end is handed out or stored. */
  public void remember(ChangeFeed.Stretch stretch) {
    stretch
        .withheld()
        .forEach(
            (conversation, version) ->
                db.update(
                    "INSERT INTO withheld_change (conversation_id, version) VALUES (?, ?) ON CONFLICT DO NOTHING",
                    conversation,
                    version));
  }

  /** Gives a new version to each conversation whose withheld version the read model now shows. */
  public void announceMended() {
    Map<String, Long> owed =
        db
            .sql("SELECT conversation_id, version FROM withheld_change")
            .query((row, n) -> Map.entry(row.getString(1), row.getLong(2)))
            .list()
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Math::min));
    for (List<String> some : Iterables.partition(owed.keySet(), HEADS_AT_ONCE)) {
      readModel.read(rows -> rows.headersOf(some)).stream()
          .filter(head -> head.version() >= requireNonNull(owed.get(head.id())))
          .forEach(this::announce);
    }
  }

  private void announce(ChatHeader mended) {
    Failures.attempt(
            () ->
                queue.write(
                    () -> {
                      if (forget(mended)) {
                        conversations.send(
                            new Caller(mended.workspace(), OPERATOR),
                            mended.id(),
                            ConversationCommand.RereadConversation::new);
                      }
                      return mended;
                    }))
        .ifPresent(
            cause -> {
              forget(mended);
              log.error(
                  "Conversation {} could not be given a new version for the feed. Run verify. Cause: {}",
                  mended.id(),
                  cause);
            });
  }

  /** False when another request or node has announced the conversation first. */
  private boolean forget(ChatHeader mended) {
    return db.update(
            "DELETE FROM withheld_change WHERE conversation_id = ? AND version <= ?",
            mended.id(),
            mended.version())
        > 0;
  }
}
