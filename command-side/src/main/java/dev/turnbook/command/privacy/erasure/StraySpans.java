package dev.turnbook.command.privacy.erasure;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.merge.ErasedTraces;
import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.ingest.merge.TraceMerger;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.identity.Caller;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Erases spans that are in no chat: those that are held, or set aside in the inbox. */
@Component
public record StraySpans(
    LogWriteQueue writeQueue,
    Inbox inbox,
    HeldSpans held,
    ErasedTraces erasedTraces,
    ConversationGateway conversations,
    TraceMerger traces) {

  /** The held traces that carry any of these user ids. */
  public List<TraceKey> heldOf(String workspace, Set<String> userIds) {
    return held.tracesWhere(workspace, spans -> isOf(userIds, spans));
  }

  /** Erases a user's held traces, and that user's traces among the set-aside items. */
  public void erase(Caller caller, Set<String> userIds, List<TraceKey> heldTraces) {
    writeQueue.writeAlone(
        () -> {
          heldTraces.forEach(
              trace -> erasedTraces.add(caller, trace, ErasedTraces.NO_CHAT, List.of()));
          dropSetAside(caller, spans -> isOf(userIds, spans));
          return heldTraces;
        });
  }

  /** Repeats an erasure of spans from a later copy of this database, as after a restore. */
  public void erase(Caller caller, String traceId, String conversation, Set<String> spanIds) {
    writeQueue.writeAlone(
        () -> {
          traces.erase(caller, traceId, conversation, spanIds);
          return traceId;
        });
  }

  /** Takes erased chats' spans, and the chosen traces, out of the set-aside items. */
  void dropSetAside(Caller caller, Predicate<List<ReceivedSpan>> chosen) {
    // Two passes, since a later item can name the chat of an earlier item's spans.
    for (int pass = 0; pass < 2; pass++) {
      inbox.filterSetAside(
          caller.workspace(),
          spans ->
              Spans.byTrace(spans).entrySet().stream()
                  .flatMap(
                      trace ->
                          survivors(
                              caller,
                              new TraceKey(caller.workspace(), trace.getKey()),
                              trace.getValue(),
                              chosen)
                              .stream())
                  .toList());
    }
  }

  private List<ReceivedSpan> survivors(
      Caller caller,
      TraceKey trace,
      List<ReceivedSpan> copies,
      Predicate<List<ReceivedSpan>> chosen) {
    List<ReceivedSpan> spans = Spans.distinct(copies);
    if (chosen.test(spans)) {
      erasedTraces.add(caller, trace, ErasedTraces.NO_CHAT, List.of());
      return List.of();
    }
    Set<String> dropped = new HashSet<>();
    ChatNames.split(spans)
        .forEach(
            (chat, share) ->
                conversations
                    .erasedId(caller, ChatName.chat(chat))
                    .ifPresent(
                        id -> {
                          erasedTraces.add(caller, trace, id, share);
                          share.forEach(span -> dropped.add(span.id()));
                        }));
    List<ReceivedSpan> kept = copies.stream().filter(span -> !dropped.contains(span.id())).toList();
    return erasedTraces.contains(trace) ? erasedTraces.survivors(kept) : kept;
  }

  private static boolean isOf(Set<String> userIds, List<ReceivedSpan> spans) {
    return !Collections.disjoint(userIds, Labels.userIds(spans));
  }
}
