package dev.turnbook.command.privacy.erasure;

import com.google.common.collect.Lists;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Erases chats: deletes all that the write side has of them, and blocks new spans and imports. */
@Component
public record Eraser(
    LogWriteQueue writeQueue,
    ConversationGateway conversations,
    ErasureStore erasures,
    ReceiptStore receipts,
    ChatContent content,
    StraySpans strays,
    ReplayChats replays,
    SubjectIndex subjects,
    WriteVisibility visibility,
    Clock clock) {
  /** Chats in one transaction. Few, because merging waits for each transaction. */
  private static final int BATCH = 50;

  /**
   * Erases conversations of the caller's workspace by id, even ids that it has never seen, and adds
   * their records to the request's receipt. A chat that is already erased stays as it is, and gives
   * its earlier record.
   *
   * @param foundBy the subjects by which the chats were found
   */
  void erase(
      Caller caller, ErasureRequest request, List<String> ids, List<SubjectIndex.Subject> foundBy) {
    for (List<String> batch : Lists.partition(ids, BATCH)) {
      writeQueue.writeAlone(
          () -> {
            receipts.open(request, 0);
            for (String id : batch) {
              receipts.add(request, erase(caller, id, request.reference()));
              subjects.addOfErasure(caller.workspace(), id, foundBy);
            }
            strays.dropSetAside(caller, Set.of());
            return batch;
          });
      batch.forEach(visibility::makeVisible);
    }
  }

  /**
   * Repeats an erasure from a later copy of this database, as after a restore. The record keeps the
   * original time and reference.
   */
  public void repeat(Erasure original) {
    List<String> chats = replays.including(original.workspace(), List.of(original.id()));
    writeQueue.writeAlone(
        () -> {
          long version = erase(original.caller(), original.id(), null).version();
          chats.forEach(chat -> erase(original.caller(), chat, original.reference()));
          strays.dropSetAside(original.caller(), Set.of());
          erasures.save(
              new Erasure(
                  original.id(),
                  original.workspace(),
                  version,
                  original.erasedAt(),
                  original.actor(),
                  original.keyId(),
                  null,
                  original.reference()));
          return chats;
        });
    replays.forget(chats);
    chats.forEach(visibility::makeVisible);
  }

  public void lift(Caller caller, String id) {
    visibility.makeVisible(
        writeQueue.writeAlone(
            () -> {
              if (erasures
                  .latest(id)
                  .filter(
                      found ->
                          found.workspace().equals(caller.workspace()) && found.liftedAt() == null)
                  .isEmpty()) {
                throw Refusal.notFound("No erased conversation has the id " + Refusal.quote(id));
              }
              conversations.liftErasure(caller, id);
              Instant now = clock.instant();
              erasures.lift(id, now);
              receipts.lift(id, now);
              content.forgetErasure(id);
              return id;
            }));
  }

  private Erasure erase(Caller caller, String id, @Nullable String reference) {
    return erasures
        .latest(id)
        .filter(earlier -> earlier.liftedAt() == null)
        .orElseGet(
            () -> {
              long version = conversations.recordErasure(caller, id).version();
              content.delete(caller, id);
              Erasure erasure =
                  new Erasure(
                      id,
                      caller.workspace(),
                      version,
                      clock.instant().truncatedTo(ChronoUnit.MILLIS),
                      caller.actor().name(),
                      caller.actor().keyId(),
                      null,
                      reference);
              erasures.save(erasure);
              return erasure;
            });
  }
}
