package dev.turnbook.command.merge;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationCommand.AddSpans;
import dev.turnbook.command.conversation.ConversationCommand.RestateTrace;
import dev.turnbook.command.conversation.Conversations;
import dev.turnbook.command.marks.ChatMarks;
import dev.turnbook.command.payload.PayloadStore;
import dev.turnbook.command.subject.Subjects;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.shared.event.TraceShare;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/**
 * Places the spans of one trace. It works out where the whole trace belongs and sends the
 * difference from where it is, so that neither order nor repetition changes the result. Call it
 * inside a write transaction.
 */
@Component
public class TraceMerger {
  private final TraceIndex index;
  private final HeldSpans held;
  private final GrowingTraces growing;
  private final TraceReader reader;
  private final Subjects subjects;
  private final ErasedTraces erasedTraces;
  private final FullTraces fullTraces;
  private final ChatMarks marks;
  private final Conversations conversations;
  private final PayloadStore payloads;

  TraceMerger(
      TraceIndex index,
      HeldSpans held,
      GrowingTraces growing,
      FullTraces fullTraces,
      ChatMarks marks,
      Conversations conversations,
      PayloadStore payloads,
      ErasedTraces erasedTraces,
      Subjects subjects,
      TraceReader reader) {
    this.reader = reader;
    this.subjects = subjects;
    this.erasedTraces = erasedTraces;
    this.index = index;
    this.held = held;
    this.growing = growing;
    this.fullTraces = fullTraces;
    this.marks = marks;
    this.conversations = conversations;
    this.payloads = payloads;
  }

  void merge(Caller caller, String traceId, List<ReceivedSpan> arrived) {
    TraceKey key = new TraceKey(caller.workspace(), traceId);
    if (growing.append(
        key, arrived, (chat, share, added) -> append(caller, key, chat, share, added))) {
      return;
    }
    StoredTrace stored = index.load(key);
    if (stored.expired()) {
      return; // Its totals count these spans already.
    }
    List<ReceivedSpan> late = stored.erased() ? erasedTraces.survivors(arrived) : arrived;
    List<ReceivedSpan> known = stored.spans();
    List<ReceivedSpan> all = Editions.current(known, late);
    if (!without(all, known).isEmpty()) {
      fullTraces.noteSize(stored.key(), all);
      place(caller, stored, all);
    }
    if (!known.isEmpty()) {
      growing.follow(stored.key(), all);
    }
  }

  /** Places a trace again, after something else than its spans has changed. */
  public void reconsider(Caller caller, String traceId) {
    StoredTrace stored = index.load(new TraceKey(caller.workspace(), traceId));
    if (!stored.expired()) {
      place(caller, stored, stored.spans());
      StoredTrace placed = index.load(stored.key());
      placed
          .shares()
          .forEach(
              (conversation, share) -> {
                if (haveWords(share.spans()) != share.hasWords()) {
                  restate(caller, placed.key(), conversation, share, share.spans());
                }
              });
    }
  }

  /** Takes spans out of whatever chat has them, since they turned out to be an erased one's. */
  public void erase(Caller caller, String traceId, String conversation, Set<String> spanIds) {
    StoredTrace stored = index.load(new TraceKey(caller.workspace(), traceId));
    stored
        .shares()
        .forEach(
            (chat, share) ->
                update(
                    caller,
                    stored,
                    chat,
                    share.spans().stream().filter(span -> !spanIds.contains(span.id())).toList()));
    erasedTraces.add(caller, stored.key(), conversation, spanIds);
  }

  private void place(Caller caller, StoredTrace stored, List<ReceivedSpan> all) {
    TraceKey trace = stored.key();
    NavigableSet<String> tests = marks.notLifted(caller.workspace(), TestMarks.of(all));
    Map<String, List<ReceivedSpan>> shares = new LinkedHashMap<>();
    Map<String, List<ReceivedSpan>> dropped = new LinkedHashMap<>();
    Map<ChatName, List<ReceivedSpan>> named = named(all, tests);
    named.forEach(
        (name, spans) ->
            conversations
                .erasedId(caller, name)
                .ifPresentOrElse(
                    id -> dropped.put(id, spans),
                    () -> shares.put(conversations.open(caller, name), spans)));

    Map<String, Set<String>> testsByChat = testsByChat(shares, tests);
    // Marks come before the spans and go after them, so a test is never a conversation in between.
    marks.add(caller, trace.traceId(), testsByChat);
    shares.forEach((conversation, spans) -> update(caller, stored, conversation, spans));
    for (String conversation : stored.shares().keySet()) {
      if (!shares.containsKey(conversation)) {
        update(caller, stored, conversation, List.of());
      }
    }
    if (!TestMarks.of(stored.spans()).isEmpty()) {
      marks.retain(caller, trace.traceId(), testsByChat);
    }

    dropped.forEach((conversation, spans) -> erasedTraces.add(caller, trace, conversation, spans));
    if (named.isEmpty()) {
      held.add(
          trace,
          without(all, stored.held()),
          LogEvents.countSpans(all) - LogEvents.countSpans(stored.held()));
    } else if (!stored.held().isEmpty()) {
      held.release(trace);
    }
  }

  /** A marked trace that names no chat is kept under its first test. */
  private static Map<ChatName, List<ReceivedSpan>> named(
      List<ReceivedSpan> all, NavigableSet<String> tests) {
    Map<ChatName, List<ReceivedSpan>> named = new LinkedHashMap<>();
    ChatNames.split(all).forEach((chat, spans) -> named.put(ChatName.chat(chat), spans));
    return named.isEmpty() && !tests.isEmpty() ? Map.of(ChatName.test(tests.first()), all) : named;
  }

  /** A chat is in the tests that its own spans name, else in the first that its trace does. */
  private static Map<String, Set<String>> testsByChat(
      Map<String, List<ReceivedSpan>> shares, NavigableSet<String> tests) {
    Map<String, Set<String>> byChat = new LinkedHashMap<>();
    if (!tests.isEmpty()) {
      shares.forEach(
          (chat, spans) -> {
            Set<String> own = TestMarks.of(spans);
            byChat.put(
                chat,
                own.isEmpty()
                    ? Set.of(tests.first())
                    : own.stream()
                        .filter(tests::contains)
                        .collect(Collectors.toCollection(TreeSet::new)));
          });
    }
    return byChat;
  }

  /** Brings one conversation's share of the trace to {@code spans}. */
  private void update(
      Caller caller, StoredTrace stored, String conversation, List<ReceivedSpan> spans) {
    StoredTrace.Share before = stored.shares().getOrDefault(conversation, StoredTrace.Share.EMPTY);
    if (!before.spans().isEmpty()) {
      Set<String> ids = spans.stream().map(ReceivedSpan::id).collect(Collectors.toSet());
      if (before.spans().stream().anyMatch(span -> !ids.contains(span.id()))
          || without(before.spans(), spans).stream().anyMatch(Editions::inOne)) {
        restate(caller, stored.key(), conversation, before, spans);
        return;
      }
    }
    List<ReceivedSpan> added = without(spans, before.spans());
    if (!added.isEmpty()) {
      append(caller, stored.key(), conversation, share(stored.key(), before, spans), added);
    }
  }

  private long append(
      Caller caller,
      TraceKey trace,
      String conversation,
      TraceShare share,
      List<ReceivedSpan> spans) {
    PayloadRef payload = store(trace, conversation, spans, share.hasWords());
    conversations.send(caller, conversation, envelope -> new AddSpans(envelope, share, payload));
    return payload.id();
  }

  private void restate(
      Caller caller,
      TraceKey trace,
      String conversation,
      StoredTrace.Share before,
      List<ReceivedSpan> spans) {
    TraceShare share = share(trace, before, spans);
    index.supersede(trace, conversation);
    subjects.remove(conversation, trace.traceId());
    PayloadRef payload =
        spans.isEmpty() ? null : store(trace, conversation, spans, share.hasWords());
    conversations.send(
        caller, conversation, envelope -> new RestateTrace(envelope, share, payload));
  }

  private TraceShare share(TraceKey trace, StoredTrace.Share before, List<ReceivedSpan> spans) {
    return new TraceShare(
        trace.traceId(), LogEvents.countSpans(spans), haveWords(spans), before.hasWords());
  }

  private boolean haveWords(List<ReceivedSpan> spans) {
    List<ReceivedSpan> joined = LogEvents.joined(spans);
    return !joined.isEmpty() && reader.haveWords(joined);
  }

  private PayloadRef store(
      TraceKey trace, String conversation, List<ReceivedSpan> spans, boolean hasWords) {
    PayloadRef payload =
        payloads.addOfTrace(
            conversation, PayloadKind.SPANS, trace.traceId(), Spans.toRequest(spans).toByteArray());
    index.add(trace, payload.id(), hasWords);
    subjects.addOfSpans(trace.workspace(), conversation, trace.traceId(), spans);
    return payload;
  }

  /** Compares copies by identity, so a later copy of a known span stays in. */
  private static List<ReceivedSpan> without(List<ReceivedSpan> spans, List<ReceivedSpan> known) {
    if (known.isEmpty()) {
      return spans;
    }
    Set<ReceivedSpan> copies = new HashSet<>(known);
    return spans.stream().filter(span -> !copies.contains(span)).toList();
  }
}
