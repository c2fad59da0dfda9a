package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.privacy.subject.SubjectIndex;
import dev.turnbook.command.storage.locks.AfterCommit;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.shared.event.TraceShare;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.springframework.stereotype.Component;

/** Turns a change of one conversation's share of a trace into payloads and commands. */
@Component
record ShareWriter(
    TraceIndex index,
    PayloadStore payloads,
    SubjectIndex subjects,
    ConversationGateway conversations,
    TraceContentsCache contentsCache) {

  /** A large share takes several payloads and commands. Only the last says whether it has words. */
  void write(
      Caller caller,
      StoredTrace stored,
      TracePlan.ShareChange change,
      boolean atLimit,
      Instant receivedAt) {
    TraceKey trace = stored.key();
    String conversation = change.conversation();
    StoredTrace.Share before = stored.shareOf(conversation);
    List<Long> inForce = new ArrayList<>(change.restates() ? List.of() : before.payloads());
    if (change.restates()) {
      index.supersede(trace, conversation);
    }
    if (change.spans().isEmpty()) {
      TraceShare none = new TraceShare(trace.traceId(), 0, false, before.hasWords(), atLimit);
      conversations.send(
          caller,
          conversation,
          envelope -> new ConversationCommand.RestateTrace(envelope, none, null));
      return;
    }
    TraceContents contents = contentsCache.read(change.spans());
    int unsent = LogEvents.countSpans(change.unstored());
    for (var slices = Spans.inSlices(change.unstored()).iterator(); slices.hasNext(); ) {
      List<ReceivedSpan> slice = slices.next();
      unsent -= LogEvents.countSpans(slice);
      TraceShare share =
          new TraceShare(
              trace.traceId(),
              contents.spans() - unsent,
              slices.hasNext() ? before.hasWords() : contents.hasWords(),
              before.hasWords(),
              atLimit);
      boolean restates = change.restates() && inForce.isEmpty();
      PayloadRef payload = store(stored, conversation, slice, share.hasWords(), receivedAt);
      inForce.add(payload.id());
      conversations.send(
          caller,
          conversation,
          envelope ->
              restates
                  ? new ConversationCommand.RestateTrace(envelope, share, payload)
                  : new ConversationCommand.AddSpans(envelope, share, payload));
    }
    subjects.addOfSpans(trace.workspace(), conversation, trace.traceId(), change.unstored());
    contentsCache.keep(trace.traceId(), inForce, contents);
    AfterCommit.onRollback(() -> contentsCache.forget(trace.traceId(), inForce));
  }

  /** Restates each share in which a newer reader finds words where there were none, or no words. */
  void restateWhereWordsChanged(Caller caller, StoredTrace stored, Instant now) {
    stored
        .shares()
        .forEach(
            (chat, share) -> {
              if (contentsCache.read(share.spans()).hasWords() != share.hasWords()) {
                var change = new TracePlan.ShareChange(chat, true, share.spans(), share.spans());
                write(caller, stored, change, stored.atLimit(), now);
              }
            });
  }

  private PayloadRef store(
      StoredTrace stored,
      String conversation,
      List<ReceivedSpan> spans,
      boolean hasWords,
      Instant receivedAt) {
    TraceKey trace = stored.key();
    PayloadRef payload =
        payloads.add(
            trace.workspace(),
            conversation,
            PayloadKind.SPANS,
            trace.traceId(),
            Spans.toRequest(spans).toByteArray());
    index.add(trace, payload.id(), hasWords, receivedAt);
    return payload;
  }
}
