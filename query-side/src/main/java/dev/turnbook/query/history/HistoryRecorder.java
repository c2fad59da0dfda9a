package dev.turnbook.query.history;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.readmodel.HistoryRow;
import dev.turnbook.query.readmodel.HistoryRows;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Stamp;
import java.util.List;
import java.util.Locale;
import org.axonframework.eventhandling.DomainEventMessage;

/** Keeps a row for each event. */
public final class HistoryRecorder {
  private HistoryRecorder() {}

  public static void add(HistoryRows.Editor rows, List<? extends DomainEventMessage<?>> events) {
    for (DomainEventMessage<?> message : events) {
      rows.addHistory(row(message), message.getPayload() instanceof ConversationEvent.Import);
    }
  }

  public static HistoryRow row(DomainEventMessage<?> message) {
    ConversationEvent event = (ConversationEvent) message.getPayload();
    String hash = (String) requireNonNull(message.getMetaData().get(EventType.HASH));
    Stamp stamp = event.stamp();
    EventType type = EventType.of(event.getClass());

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
    if (event instanceof ConversationEvent.ScoreEvent scored) {
      return new HistoryRow.Details(scored.traceId(), null, null, null);
    }
    if (event instanceof ConversationEvent.CommentEvent commented) {
      return new HistoryRow.Details(commented.traceId(), null, null, null);
    }
    return HistoryRow.Details.NONE;
  }

  private static String label(Enum<?> reason) {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
