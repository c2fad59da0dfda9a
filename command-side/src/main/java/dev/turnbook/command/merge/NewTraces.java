package dev.turnbook.command.merge;

import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.Conversations;
import dev.turnbook.command.payload.PayloadStore;
import dev.turnbook.command.subject.Subjects;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.naming.ChatNames;
import dev.turnbook.reader.naming.TestMarks;
import dev.turnbook.reader.span.Editions;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.ReadAhead;
import dev.turnbook.shared.event.TraceShare;
import dev.turnbook.shared.payload.PayloadKind;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Places the commonest traces as {@link TraceMerger} would: new ones that name one chat and no
 * test. It takes each step for many traces before the next step, since the whole way is more code
 * than a processor's caches hold.
 */
@Component
class NewTraces {
  private static final int TOGETHER = 128;

  private final TraceIndex index;
  private final PayloadStore payloads;
  private final Conversations conversations;
  private final Subjects subjects;
  private final FullTraces fullTraces;
  private final ReadAhead readAhead;

  private record Named(SendersTrace trace, String conversation, List<ReceivedSpan> spans) {}

  NewTraces(
      TraceIndex index,
      PayloadStore payloads,
      Conversations conversations,
      Subjects subjects,
      FullTraces fullTraces,
      ReadAhead readAhead) {
    this.index = index;
    this.payloads = payloads;
    this.conversations = conversations;
    this.subjects = subjects;
    this.fullTraces = fullTraces;
    this.readAhead = readAhead;
  }

  /** Hands the other traces to {@code general}. All are placed in the order given. */
  void place(
      Map<SendersTrace, List<ReceivedSpan>> arrived,
      BiConsumer<SendersTrace, List<ReceivedSpan>> general) {
    Set<TraceKey> known = index.known(arrived.keySet().stream().map(SendersTrace::key).toList());
    List<Named> waiting = new ArrayList<>();
    arrived.forEach(
        (trace, spans) -> {
          Named named = known.add(trace.key()) ? name(trace, spans) : null;
          if (named != null) {
            waiting.add(named);
          }
          if (named == null || waiting.size() == TOGETHER) {
            store(waiting);
            waiting.clear();
          }
          if (named == null) {
            general.accept(trace, spans);
          }
        });
    store(waiting);
  }

  private @Nullable Named name(SendersTrace trace, List<ReceivedSpan> arrived) {
    List<ReceivedSpan> spans = Editions.current(List.of(), arrived);
    Map<String, List<ReceivedSpan>> chats = ChatNames.split(spans);
    if (chats.size() != 1 || !TestMarks.of(spans).isEmpty()) {
      return null;
    }
    ChatName chat = ChatName.chat(chats.keySet().iterator().next());
    return conversations.erasedId(trace.caller(), chat).isPresent()
        ? null
        : new Named(
            trace, conversations.open(trace.caller(), chat), chats.values().iterator().next());
  }

  private void store(List<Named> traces) {
    if (traces.isEmpty()) {
      return;
    }
    traces.forEach(each -> fullTraces.noteSize(each.trace.key(), each.spans));
    List<byte[]> requests =
        traces.stream().map(each -> Spans.toRequest(each.spans).toByteArray()).toList();
    List<PayloadStore.Packed> packed = payloads.pack(requests);
    List<ReadAhead.Share> shares = new ArrayList<>();
    for (int i = 0; i < traces.size(); i++) {
      Named each = traces.get(i);
      shares.add(
          new ReadAhead.Share(
              each.conversation,
              payloads.add(
                  each.conversation, PayloadKind.SPANS, each.trace.traceId(), packed.get(i)),
              each.spans));
    }
    List<Boolean> haveWords = readAhead.haveWords(shares);
    for (int i = 0; i < traces.size(); i++) {
      record(traces.get(i), shares.get(i).payload(), haveWords.get(i));
    }
  }

  private void record(Named named, PayloadRef payload, boolean hasWords) {
    TraceKey trace = named.trace.key();
    index.addFirst(trace, payload.id(), hasWords);
    subjects.addOfSpans(trace.workspace(), named.conversation, trace.traceId(), named.spans);

    TraceShare share =
        new TraceShare(trace.traceId(), LogEvents.countSpans(named.spans), hasWords, false);
    conversations.send(
        named.trace.caller(),
        named.conversation,
        envelope -> new ConversationCommand.AddSpans(envelope, share, payload));
  }
}
