package dev.turnbook.application.audit;

import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Checks one conversation while it may be written to. When a payload seems to be missing, the check
 * looks for pending commands and then reads the event log again, since events are stored last.
 */
final class ConversationCheck {
  private static final int MAX_MISSING = 50_000;

  private final StoredRecords records;
  private final String id;
  private final boolean withPayloads;
  private final HashChain chain;
  private final Deque<HistoryRow> witnessed = new ArrayDeque<>();
  private boolean moreWitnessed = true;
  private MissingPayloads missing;
  private List<PayloadRef> lastPayloads = List.of();
  private long payloads;
  private long erasedAt;
  private boolean waiting;

  /**
   * The counts of an intact conversation.
   *
   * @param erasedAt the version of its last erasure, or 0
   * @param waiting whether it lacks payloads that pending commands may yet explain
   */
  record Result(long events, long payloads, long erasedAt, boolean waiting) {}

  private ConversationCheck(StoredRecords records, String id, boolean withPayloads) {
    this.records = records;
    this.id = id;
    this.withPayloads = withPayloads;
    this.chain = new HashChain(id);
    this.missing = new MissingPayloads(id);
  }

  static Result run(StoredRecords records, String id, boolean withPayloads) {
    return new ConversationCheck(records, id, withPayloads).run();
  }

  private Result run() {
    fetchWitnessed();
    readOn();
    while (!witnessed.isEmpty()) {
      if (!readOn()) {
        throw chain.version() == 0
            ? removed()
            : Finding.inEvent(
                Finding.Problem.EVENT_REMOVED,
                id,
                chain.version() + 1,
                "The read model has seen it, and the log ends before it.");
      }
    }
    if (chain.version() == 0 && !records.hasPendingCommands(id) && !readOn()) {
      throw removed();
    }
    settleMissing();
    return new Result(chain.version(), payloads, erasedAt, waiting);
  }

  private boolean readOn() {
    return records.readEvents(id, chain.version(), this::take);
  }

  private void take(StoredEvent stored) {
    HistoryRow seen = witnessed.peek();
    if (seen != null
        && seen.version() == stored.version()
        && stored.version() == chain.version() + 1) {
      if (!witnessed.remove().hash().equals(stored.hash())) {
        throw Finding.inEvent(
            Finding.Problem.EVENT_EDITED,
            id,
            stored.version(),
            "It does not have the hash that it had when it was projected.");
      }
    }
    ConversationEvent event = chain.take(stored);
    fetchWitnessed();
    if (event instanceof ConversationEvent.ConversationErased) {
      erasedAt = stored.version();
    }
    if (withPayloads) {
      checkPayloads(event);
    }
  }

  private void fetchWitnessed() {
    if (witnessed.isEmpty() && moreWitnessed) {
      witnessed.addAll(records.witnessed(id, chain.version()));
      moreWitnessed = witnessed.size() == StoredRecords.PAGE;
    }
  }

  private void checkPayloads(ConversationEvent event) {
    List<PayloadRef> present = new ArrayList<>();
    for (PayloadRef payload : HashChain.payloadsOf(event)) {
      if (lastPayloads.contains(payload)) {
        present.add(payload);
      } else if (records.payload(payload, event.stamp()).isPresent()) {
        present.add(payload);
        payloads++;
      } else {
        missing.add(payload.id(), event.stamp().version());
      }
    }
    if (event instanceof ConversationEvent.Import) {
      lastPayloads = present;
    }
    if (missing.size() >= MAX_MISSING) {
      settleMissing();
    }
  }

  private void settleMissing() {
    if (missing.size() == 0) {
      return;
    }
    boolean pending = records.hasPendingCommands(id);
    HashChain again = new HashChain(id);
    records.readEvents(id, 0, stored -> missing.explainBy(again.take(stored)));
    if (!pending) {
      missing.requireNone();
    }
    waiting |= missing.size() > 0;
    missing = new MissingPayloads(id);
  }

  private Finding.Broken removed() {
    return Finding.inConversation(
        Finding.Problem.CONVERSATION_REMOVED, id, "The log has none of its events.");
  }
}
