package dev.turnbook.command.privacy.erasure;

import com.google.common.collect.Lists;
import dev.turnbook.command.conversation.Conversations;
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

/** Deletes all that the write side has of chats, and blocks them. */
@Component
public record Eraser(
    LogWriteQueue log,
    Conversations conversations,
    Erasures erasures,
    ChatContent content,
    StraySpans strays,
    SubjectIndex subjects,
    WriteVisibility visibility,
    Clock clock) {
  /** Merging waits for each transaction. */
  private static final int BATCH = 50;

  /**
   * Takes ids of the caller's workspace, also of chats that it has not seen. An erased one stays as
   * it is.
   */
  public List<Erasure> erase(Caller caller, List<String> ids) {
    return erase(caller, ids, List.of());
  }

  /** The same for chats that were found by these subjects. */
  List<Erasure> erase(Caller caller, List<String> ids, List<SubjectIndex.Subject> foundBy) {
    List<Erasure> done = new ArrayList<>();
    for (List<String> batch : Lists.partition(ids, BATCH)) {
      done.addAll(
          log.writeAlone(
              () -> {
                List<Erasure> erased = batch.stream().map(id -> erase(caller, id)).toList();
                batch.forEach(id -> subjects.addOfErasure(caller.workspace(), id, foundBy));
                strays.dropSetAside(caller, trace -> false);
                return erased;
              }));
      batch.forEach(visibility::show);
    }
    return done;
  }

  /** Erases what a later copy of this database erased. The record keeps the time of that. */
  public void repeat(Erasure original) {
    long version = erase(original.caller(), List.of(original.id())).get(0).version();
    log.write(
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
    visibility.show(
        log.writeAlone(
            () -> {
              if (erasures
                  .latest(id)
                  .filter(
                      found ->
                          found.workspace().equals(caller.workspace()) && found.liftedAt() == null)
                  .isEmpty()) {
                throw Refusal.notFound("No erased conversation has the id " + Refusal.quote(id));
              }
              conversations.unblock(caller, id);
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
              long version = conversations.block(caller, id).version();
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
