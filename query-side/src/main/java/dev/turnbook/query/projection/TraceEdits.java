package dev.turnbook.query.projection;

import dev.turnbook.query.model.TraceRow;
import dev.turnbook.query.model.TurnOutline;
import dev.turnbook.reader.label.Label;
import dev.turnbook.reader.label.Labels;
import dev.turnbook.reader.logs.LogEvents;
import dev.turnbook.reader.score.Evaluators;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.TraceReader;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import dev.turnbook.reader.turn.Usage;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.event.ConversationEvent.TraceChange;
import dev.turnbook.shared.event.ConversationEvent.TraceRestated;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.ContentReader;
import dev.turnbook.shared.payload.PayloadRef;
import dev.turnbook.shared.score.Score;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the payloads that hold a chat's share of one trace through its events. */
final class TraceEdits {
  private final List<Long> payloads;
  private boolean expired;

  TraceEdits(Optional<TraceRow> stored) {
    payloads = new ArrayList<>(stored.map(TraceRow::payloads).orElse(List.of()));
    expired = stored.map(TraceRow::expired).orElse(false);
  }

  void on(ConversationEvent event) {
    if (event instanceof TraceChange change) {
      if (change instanceof TraceRestated) {
        payloads.clear();
      }
      add(change.spans());
    } else if (event instanceof ConversationEvent.PayloadsRedacted redaction
        && payloads.removeAll(new HashSet<>(redaction.payloads()))) {
      add(redaction.replacement());
      expired = redaction.reason() == PayloadsRedacted.Reason.TRACE_EXPIRED;
    }
  }

  /** Reads the trace as it is now. */
  Read read(String traceId, ContentReader content, TraceReader reader) {
    if (expired && !payloads.isEmpty()) {
      TraceTotals totals = Json.OWN.readValue(content.payload(payloads.get(0)), TraceTotals.class);
      return read(traceId, totals.spans(), Map.of(), null, totals.toTurns(traceId), List.of());
    }
    List<ReceivedSpan> spans =
        LogEvents.joined(Spans.distinctOfStored(payloads.stream().map(content::payload).toList()));
    List<Turn> turns = reader.read(spans);
    List<Score> scores = Turns.scores(spans, turns);
    List<ReceivedSpan> own = scores.isEmpty() ? spans : Evaluators.without(spans);
    return turns.isEmpty()
        ? read(traceId, spans.size(), Map.of(), null, turns, scores)
        : read(traceId, spans.size(), Labels.of(own), Frameworks.of(own, turns), turns, scores);
  }

  record Read(TraceRow row, List<Turn> turns, List<Score> scores) {}

  private Read read(
      String traceId,
      int spans,
      Map<Label, String> labels,
      @Nullable String framework,
      List<Turn> turns,
      List<Score> scores) {
    return new Read(
        new TraceRow(
            traceId,
            payloads,
            expired,
            spans,
            turns.stream().map(Turn::usage).reduce(Usage.NONE, Usage::plus),
            labels,
            framework,
            turns.stream().map(TurnOutline::of).toList()),
        turns,
        scores);
  }

  private void add(@Nullable PayloadRef payload) {
    if (payload != null) {
      payloads.add(payload.id());
    }
  }
}
