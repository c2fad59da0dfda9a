package dev.turnbook.command.merge;

import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.PossibleChats;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.turn.OpenCall;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What merging must know of a long trace to add spans without reading it. */
final class GrowingTrace {
  private static final int ID_BYTES = 100;

  private final PossibleChats possibleChats = new PossibleChats();
  private final Set<String> heldIds = new HashSet<>();
  private final OpenCall call = new OpenCall();
  private @Nullable Set<String> chats;
  private int spans;
  private int ownSpans;
  private long spanBytes;
  private boolean hasWords;

  /**
   * Takes all the distinct spans at first, and then new ones. False means that they might do more
   * than join the others, held or in their one chat, and that this is of no more use.
   */
  boolean add(List<ReceivedSpan> arrived) {
    Set<String> now = possibleChats.add(arrived);
    if (now.size() > 1
        || (chats != null && !chats.equals(now))
        || !TestMarks.of(arrived).isEmpty()) {
      return false;
    }
    chats = now;
    spans += arrived.size();
    ownSpans += LogEvents.countSpans(arrived);
    spanBytes += FullTraces.bytes(arrived);
    if (now.isEmpty()) {
      return arrived.stream()
          .allMatch(span -> Editions.standsAlone(span) && heldIds.add(span.id()));
    }
    OpenCall.Stretch stretch = call.add(arrived);
    hasWords = stretch != null && stretch.hasWords();
    return stretch != null;
  }

  boolean isHeld() {
    return !heldIds.isEmpty();
  }

  boolean isFull() {
    return FullTraces.isFull(spans, spanBytes);
  }

  /** Without those that carry log events. */
  int ownSpans() {
    return ownSpans;
  }

  boolean hasWords() {
    return hasWords;
  }

  long bytesInMemory() {
    return (long) ID_BYTES * heldIds.size() + call.bytes();
  }
}
