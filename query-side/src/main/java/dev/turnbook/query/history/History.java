package dev.turnbook.query.history;

import dev.turnbook.query.model.HistoryRow;
import dev.turnbook.query.model.ReadModel;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Stamp;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Locale;

/** Keeps a row for each event. */
public final class History {
  private History() {}

  public static void add(ReadModel.RowEditor rows, List<ConversationEvent> events) {
    events.forEach(event -> rows.addHistory(row(event), event instanceof ConversationEvent.Import));
  }

  private static HistoryRow row(ConversationEvent event) {
    Stamp stamp = event.stamp();
    EventType type = EventType.of(event.getClass());
    // An event of the current revision is written as the very bytes that it was read from.
    String hash = type.hash(Json.OWN.writeValueAsBytes(event));
    return new HistoryRow(
        stamp.conversation(),
        stamp.version(),
        stamp.workspace(),
        type.storedName(),
        stamp.at(),
        stamp.actor().name(),
        stamp.actor().keyId(),
        hash,
        details(event));
  }

  private static HistoryRow.Details details(ConversationEvent event) {
    if (event instanceof ConversationEvent.TraceChange change) {
      return new HistoryRow.Details(change.trace().traceId(), change.trace().spans(), null, null);
    }
    if (event instanceof ConversationEvent.ConversationWithdrawn withdrawn) {
      return new HistoryRow.Details(null, null, label(withdrawn.cause()), null);
    }
    if (event instanceof ConversationEvent.PayloadsRedacted redacted) {
      return new HistoryRow.Details(
          redacted.traceId(), null, label(redacted.reason()), redacted.payloads().size());
    }
    return HistoryRow.Details.NONE;
  }

  private static String label(Enum<?> reason) {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
