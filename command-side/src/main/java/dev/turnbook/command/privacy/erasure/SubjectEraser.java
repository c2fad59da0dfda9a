package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.shared.identity.Caller;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Erases what the {@link SubjectFinder} found, and fills in the request's receipt as it goes. */
@Component
public record SubjectEraser(
    LogWriteQueue writeQueue,
    SubjectFinder finder,
    Eraser eraser,
    StraySpans strays,
    ReplayChats replays,
    ReceiptStore receipts) {
  /**
   * Searches and erases until no new chat is found, since spans can move to another chat meanwhile.
   * The receipt commits with each deletion, so an erasure that is cut short lists what it took.
   */
  public void erase(Caller caller, ErasureRequest request, Matches matches) {
    Selection selection = matches.selection();
    if (!selection.userIds().isEmpty()) {
      writeQueue.writeAlone(
          () -> {
            strays.erase(caller, selection.userIds(), matches.held());
            if (!matches.strayTraces().isEmpty()) {
              receipts.open(request, matches.strayTraces().size());
            }
            return request;
          });
    }
    Set<String> done = new HashSet<>();
    List<String> found;
    do {
      found =
          finder.conversations(caller.workspace(), selection).stream().filter(done::add).toList();
      eraser.erase(caller, request, found, selection.subjects());
    } while (!found.isEmpty());
    // Last, so that an erasure that is cut short finds the replays when it is repeated.
    replays.forget(done);
    if (done.isEmpty()) {
      keepReceipt(request, 0, List.of());
    }
  }

  /** Stores a receipt and deletes nothing, as for one that a restore brings. */
  public void keepReceipt(ErasureRequest request, int heldTraces, List<Erasure> erased) {
    writeQueue.write(
        () -> {
          receipts.open(request, heldTraces);
          erased.forEach(erasure -> receipts.add(request, erasure));
          return request;
        });
  }
}
