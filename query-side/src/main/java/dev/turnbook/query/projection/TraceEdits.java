package dev.turnbook.query.projection;

import dev.turnbook.query.model.TraceRow;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.ConversationEvent.PayloadsRedacted;
import dev.turnbook.shared.event.ConversationEvent.TraceChange;
import dev.turnbook.shared.event.ConversationEvent.TraceRestated;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the payloads that hold a chat's share of one trace through its events. */
final class TraceEdits {
  private final List<Long> payloads;
  private boolean expired;
  private List<ReceivedSpan> spans = List.of();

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
  ReadTrace read(String traceId, TraceReads reads) {
    if (expired && !payloads.isEmpty()) {
      return reads.readExpired(traceId, payloads.get(0));
    }
    spans = reads.spans(payloads);
    return reads.read(spans);
  }

  /** Those that were read. */
  List<ReceivedSpan> spans() {
    return spans;
  }

  TraceRow row(String traceId, ReadTrace read) {
    return read.row(traceId, payloads, expired);
  }

  private void add(@Nullable PayloadRef payload) {
    if (payload != null) {
      payloads.add(payload.id());
    }
  }
}
