package dev.turnbook.command.privacy.erasure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.turnbook.command.conversation.ChatName;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.conversation.KeyedIds;
import dev.turnbook.command.ingest.inbox.Inbox;
import dev.turnbook.command.ingest.merge.HeldSpans;
import dev.turnbook.command.ingest.merge.TraceFragment;
import dev.turnbook.command.ingest.merge.TraceIndex;
import dev.turnbook.command.ingest.merge.TraceKey;
import dev.turnbook.command.storage.payload.DerivedContents;
import dev.turnbook.command.storage.payload.PayloadReader;
import dev.turnbook.command.storage.payload.PayloadStore;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.payload.PayloadKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Reads all that erasing some {@link Matches} would delete, a payload at a time. */
@Component
public record SubjectContent(
    PayloadStore store,
    PayloadReader payloads,
    DerivedContents derived,
    TraceIndex index,
    HeldSpans held,
    Inbox inbox,
    ConversationGateway conversations,
    KeyedIds ids) {

  /** Why spans are outside the person's chats. */
  public enum Outside {
    /** Their trace names no chat. */
    HELD,
    /** They could not be merged. */
    SET_ASIDE,
    /** Another chat had them before they moved to the person's. */
    MOVED
  }

  /** Takes the content. Each conversation comes before its payloads, and those oldest first. */
  public interface Sink {
    void conversation(String id);

    void payload(PayloadStore.Listed payload, byte[] bytes);

    void damaged(PayloadStore.Listed payload);

    /** Follows the payloads of the conversation that it was made from. */
    void derived(String type, String json);

    void spans(Outside reason, String traceId, List<ReceivedSpan> spans);
  }

  /** Empty for a chat that is erased or was never seen, and for a damaged id. */
  public Optional<String> chatId(String conversation) {
    List<byte[]> found = new ArrayList<>();
    Failures.attempt(() -> store.latest(conversation, PayloadKind.CHAT_ID).ifPresent(found::add));
    return found.stream().findAny().map(bytes -> new String(bytes, UTF_8));
  }

  /** The matched conversations without a chat id that was never seen. */
  public List<String> known(Matches matches) {
    return matches.conversations().stream()
        .filter(id -> conversations.exists(matches.workspace(), id))
        .toList();
  }

  public void read(Matches matches, Sink sink) {
    new Reading(matches, sink).run();
  }

  /** Follows {@link ChatContent#delete} and {@link StraySpans}, and deletes nothing. */
  private final class Reading {
    private final Set<TraceKey> erasedTraces = new LinkedHashSet<>();
    private final Set<String> chats;
    private final Matches matches;
    private final Sink sink;

    Reading(Matches matches, Sink sink) {
      this.matches = matches;
      this.sink = sink;
      this.chats = Set.copyOf(matches.conversations());
    }

    void run() {
      known(matches).forEach(this::readChat);
      erasedTraces.addAll(matches.held());
      Map<TraceKey, Set<String>> setAsideIds = readSetAside();
      for (TraceKey trace : erasedTraces) {
        held.read(trace, spans -> sink.spans(Outside.HELD, trace.traceId(), spans));
        readMovedCopies(trace, setAsideIds.getOrDefault(trace, Set.of()));
      }
    }

    private void readChat(String conversation) {
      sink.conversation(conversation);
      Set<Long> superseded = new HashSet<>();
      for (String traceId : store.traceIds(conversation)) {
        for (TraceFragment fragment : index.fragments(key(traceId))) {
          if (fragment.conversation().equals(conversation)) {
            if (fragment.superseded()) {
              superseded.add(fragment.payload());
            } else {
              erasedTraces.add(key(traceId));
            }
          }
        }
      }
      // Asks again, since expiry replaces a payload by a later one.
      List<PayloadStore.Listed> page = store.list(conversation, 0);
      for (; !page.isEmpty(); page = store.list(conversation, page.get(page.size() - 1).id())) {
        page.forEach(payload -> readPayload(payload, superseded.contains(payload.id())));
      }
      derived.read(conversation, sink::derived);
    }

    private void readPayload(PayloadStore.Listed payload, boolean superseded) {
      List<byte[]> found = new ArrayList<>();
      if (Failures.attempt(
              () -> payloads.find(payload.id()).ifPresent(read -> found.add(read.bytes())))
          .isPresent()) {
        sink.damaged(payload);
      }
      for (byte[] bytes : found) {
        byte[] own =
            superseded && payload.kind() == PayloadKind.SPANS
                ? withoutOthersSpans(key(requireNonNull(payload.traceId())), bytes)
                : bytes;
        if (own.length > 0) {
          sink.payload(payload, own);
        }
      }
    }

    /** Spans that moved on to someone else's chat are that person's, and outlive the erasure. */
    private byte[] withoutOthersSpans(TraceKey trace, byte[] request) {
      Set<String> others = spansInForce(trace, chat -> !chats.contains(chat));
      return Spans.toRequest(
              Spans.ofStored(request).stream().filter(span -> !others.contains(span.id())).toList())
          .toByteArray();
    }

    private void readMovedCopies(TraceKey trace, Set<String> setAsideIds) {
      List<TraceFragment> elsewhere =
          index.fragments(trace).stream()
              .filter(fragment -> fragment.superseded() && !chats.contains(fragment.conversation()))
              .toList();
      if (elsewhere.isEmpty()) {
        return;
      }
      Set<String> own = Sets.union(spansInForce(trace, chats::contains), setAsideIds);
      for (TraceFragment fragment : elsewhere) {
        give(
            Outside.MOVED,
            trace,
            Spans.ofStored(index.readable(fragment)).stream()
                .filter(span -> own.contains(span.id()))
                .toList());
      }
    }

    /** Returns the ids of the set-aside spans that name the person's chats. */
    private Map<TraceKey, Set<String>> readSetAside() {
      Map<TraceKey, Set<String>> named = new HashMap<>();
      // Two passes, since a later item can name the chat of an earlier item's spans.
      eachClaim(
          (trace, claim) -> {
            if (claim.erasesTrace()) {
              erasedTraces.add(trace);
              named.computeIfAbsent(trace, key -> new HashSet<>()).addAll(claim.sharedSpanIds());
            }
          });
      eachClaim(
          (trace, claim) -> {
            if (erasedTraces.contains(trace)) {
              Set<ReceivedSpan> staying = Sets.newIdentityHashSet();
              staying.addAll(claim.survivors());
              give(
                  Outside.SET_ASIDE,
                  trace,
                  claim.copies().stream().filter(span -> !staying.contains(span)).toList());
            }
          });
      return named;
    }

    private void eachClaim(BiConsumer<TraceKey, SetAsideClaim> reader) {
      Function<ChatName, Optional<String>> matchedId =
          name -> Optional.of(ids.of(matches.workspace(), name)).filter(chats::contains);
      inbox.readSetAside(
          matches.workspace(),
          (id, spans) ->
              Spans.byTrace(spans)
                  .forEach(
                      (traceId, copies) ->
                          reader.accept(
                              key(traceId),
                              SetAsideClaim.of(copies, matches.selection().userIds(), matchedId))));
    }

    private Set<String> spansInForce(TraceKey trace, Predicate<String> ofChat) {
      return index
          .spans(
              index.fragments(trace).stream()
                  .filter(
                      fragment -> !fragment.superseded() && ofChat.test(fragment.conversation()))
                  .toList())
          .stream()
          .map(ReceivedSpan::id)
          .collect(Collectors.toSet());
    }

    private void give(Outside reason, TraceKey trace, List<ReceivedSpan> spans) {
      if (!spans.isEmpty()) {
        sink.spans(reason, trace.traceId(), spans);
      }
    }

    private TraceKey key(String traceId) {
      return new TraceKey(matches.workspace(), traceId);
    }
  }
}
