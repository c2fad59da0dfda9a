package dev.turnbook.command.ingest.merge;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.storage.payload.PendingScrub;
import dev.turnbook.command.testtrace.marks.TestMarkStore;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.identity.Caller;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/**
 * Asks {@link Placement} for a trace's plan, and carries the plan out. Call it in a write
 * transaction.
 */
@Component
public record TraceMerger(
    TraceIndex index,
    ShareWriter shares,
    HeldSpans held,
    ErasedTraces erasedTraces,
    FullTraces fullTraces,
    TestMarkStore marks,
    ConversationGateway conversations,
    PendingScrub pendingScrub,
    TraceUsers users,
    Clock clock) {

  /** Returns the spans that the trace has no room for. */
  List<ReceivedSpan> merge(
      Caller caller, StoredTrace stored, List<ReceivedSpan> arrived, Instant receivedAt) {
    if (stored.erased() || stored.expired()) {
      pendingScrub.note(); // The inbox held spans that are not kept.
    }
    Optional<TracePlan> plan = Placement.of(stored, arrived, chatsOf(caller), TraceLimit.DEFAULT);
    plan.ifPresent(found -> carryOut(caller, stored, found, receivedAt));
    users.addOfUnstoredCopies(stored, arrived, plan.orElse(TracePlan.NO_CHANGE));
    return plan.map(TracePlan::pastLimit).orElse(List.of());
  }

  /** Places and reads a trace again, after a test was deleted or the reader has changed. */
  public void reconsider(Caller caller, String traceId) {
    StoredTrace stored = index.load(new TraceKey(caller.workspace(), traceId));
    if (!stored.expired()) {
      carryOut(caller, stored, Placement.again(stored, chatsOf(caller)), clock.instant());
      shares.restateWhereWordsChanged(caller, index.load(stored.key()), clock.instant());
    }
  }

  /** Takes spans out of whatever chat has them, since they turned out to be an erased chat's. */
  public void erase(Caller caller, String traceId, String conversation, Set<String> spanIds) {
    StoredTrace stored = index.load(new TraceKey(caller.workspace(), traceId));
    stored
        .shares()
        .forEach(
            (chat, share) ->
                Placement.change(
                        stored,
                        chat,
                        share.spans().stream()
                            .filter(span -> !spanIds.contains(span.id()))
                            .toList())
                    .ifPresent(
                        change ->
                            shares.write(
                                caller, stored, change, stored.atLimit(), clock.instant())));
    List<ReceivedSpan> erased =
        stored.spans().stream().filter(span -> spanIds.contains(span.id())).toList();
    users.reindex(stored.key(), erased);
    erasedTraces.add(caller, stored.key(), conversation, spanIds);
  }

  private void carryOut(Caller caller, StoredTrace stored, TracePlan plan, Instant receivedAt) {
    TraceKey trace = stored.key();
    Instant firstReceivedAt =
        stored.held().isEmpty() ? receivedAt : held.since(trace).orElse(receivedAt);
    plan.chats().forEach(name -> conversations.open(caller, name));
    // Add test marks before the spans and remove them after, so a test never shows as a
    // conversation.
    marks.add(caller, trace.traceId(), plan.tests());
    plan.changes()
        .forEach(change -> shares.write(caller, stored, change, plan.atLimit(), firstReceivedAt));
    if (plan.movesSpans()) {
      users.reindex(trace, plan.erased().values().stream().flatMap(List::stream).toList());
    }
    if (!TestMarks.of(stored.spans()).isEmpty()) {
      marks.retain(caller, trace.traceId(), plan.tests());
    }
    plan.erased().forEach((chat, spans) -> erasedTraces.add(caller, trace, chat, spans));
    if (!plan.held().isEmpty()) {
      held.add(
          trace,
          Placement.without(plan.held(), stored.held()),
          LogEvents.countSpans(plan.held()) - LogEvents.countSpans(stored.held()),
          receivedAt);
    } else if (!stored.held().isEmpty()) {
      held.release(trace);
    }
    if (plan.atLimit() && !stored.atLimit()) {
      fullTraces.add(trace);
    }
  }

  private Placement.Chats chatsOf(Caller caller) {
    return new Placement.Chats() {
      @Override
      public String idOf(ChatName name) {
        return conversations.id(caller, name);
      }

      @Override
      public boolean isErased(ChatName name) {
        return conversations.erasedId(caller, name).isPresent();
      }

      @Override
      public NavigableSet<String> notLifted(Set<String> tests) {
        return marks.notLifted(caller.workspace(), tests);
      }
    };
  }
}
