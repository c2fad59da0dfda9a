package dev.turnbook.command.privacy.erasure;

import com.google.common.collect.Lists;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.WriteVisibility;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Erases chats: deletes all that the write side has of them, and blocks new spans and imports. */
@Component
public record Eraser(
    LogWriteQueue writeQueue,
    ConversationGateway conversations,
    ErasureStore erasures,
    ChatContent content,
    StraySpans strays,
    SubjectIndex subjects,
    WriteVisibility visibility,
    Clock clock) {
  /** Chats in one transaction. Few, because merging waits for each transaction. */
  private static final int BATCH = 50;

  /**
   * Erases conversations of the caller's workspace by id, even ids that it has never seen. A chat
   * that is already erased stays as it is, and gives its earlier record.
   */
  public List<Erasure> erase(Caller caller, List<String> ids) {
    return erase(caller, ids, List.of());
  }

  /** Like {@link #erase(Caller, List)}, and notes the subjects by which the chats were found. */
  List<Erasure> erase(Caller caller, List<String> ids, List<SubjectIndex.Subject> foundBy) {
    List<Erasure> done = new ArrayList<>();
    for (List<String> batch : Lists.partition(ids, BATCH)) {
      done.addAll(
          writeQueue.writeAlone(
              () -> {
                List<Erasure> erased = batch.stream().map(id -> erase(caller, id)).toList();
                batch.forEach(id -> subjects.addOfErasure(caller.workspace(), id, foundBy));
                strays.dropSetAside(caller, trace -> false);
                return erased;
              }));
      batch.forEach(visibility::makeVisible);
    }
    return done;
  }

  /**
   * Repeats an erasure from a later copy of this database, as after a restore. The record keeps the
   * original time.
   */
  public void repeat(Erasure original) {
    long version = erase(original.caller(), List.of(original.id())).get(0).version();
    writeQueue.write(
        () -> {
          erasures.save(
              new Erasure(
                  original.id(),
                  original.workspace(),
                  version,
                  original.erasedAt(),
                  original.actor(),
                  original.keyId(),
                  null));
          return version;
        });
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
              erasures.lift(id, clock.instant());
              content.forgetErasure(id);
              return id;
            }));
  }

  private Erasure erase(Caller caller, String id) {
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
                      null);
              erasures.save(erasure);
              return erasure;
            });
  }
}
