package dev.turnbook.query.projection;

import dev.turnbook.query.figures.facts.GroupKeys;
import dev.turnbook.query.readmodel.TraceRow;
import dev.turnbook.query.readmodel.TurnOutline;
import dev.turnbook.reader.turn.TraceContents;
import dev.turnbook.reader.turn.TraceContentsCache;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.payload.PayloadSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the payloads that hold a chat's share of one trace through its events. */
final class TraceEdits {
  private static final String AT_LIMIT = "The trace reached its limit, so later spans are missing";

  private final String traceId;
  private final List<Long> payloads;
  private boolean expired;
  private boolean atLimit;

  TraceEdits(String traceId, Optional<TraceRow> stored) {
    this.traceId = traceId;
    payloads = new ArrayList<>(stored.map(TraceRow::payloads).orElse(List.of()));
    expired = stored.map(TraceRow::expired).orElse(false);
    atLimit = stored.map(TraceRow::atLimit).orElse(false);
  }

  void on(ConversationEvent event) {
    if (event instanceof ConversationEvent.TraceChange change) {
      if (change instanceof ConversationEvent.TraceRestated) {
        payloads.clear();
      }
      add(change.spans());
      atLimit = change.trace().atLimit();
    } else if (event instanceof ConversationEvent.PayloadsRedacted redaction
        && payloads.removeAll(new HashSet<>(redaction.payloads()))) {
      add(redaction.replacement());
      expired = redaction.reason() == ConversationEvent.PayloadsRedacted.Reason.TRACE_EXPIRED;
    }
  }

  /** Reads the trace as it is now. */
  TraceContents read(TraceContentsCache traceCache, PayloadSource content) {
    return expired && !payloads.isEmpty()
        ? TraceContents.ofExpired(
            traceId, Json.OWN.readValue(content.payload(payloads.get(0)), TraceTotals.class))
        : traceCache.take(traceId, payloads, content::payload);
  }

  /** The trace's turns. If the trace has reached its limit, the last is flagged as cut short. */
  List<Turn> turns(TraceContents contents) {
    if (!atLimit || contents.turns().isEmpty()) {
      return contents.turns();
    }
    List<Turn> turns = new ArrayList<>(contents.turns());
    turns.add(turns.remove(turns.size() - 1).flagged(AT_LIMIT));
    return turns;
  }

  TraceRow row(TraceContents contents, List<TurnOutline> turns) {

    String framework = contents.framework();
    return new TraceRow(
        traceId,
        payloads,
        expired,
        atLimit,
        contents.spans(),
        contents.root(),
        contents.labels(),
        framework == null ? null : GroupKeys.of(framework),
        turns);
  }

  private void add(@Nullable PayloadRef payload) {
    if (payload != null) {
      payloads.add(payload.id());
    }
  }
}
