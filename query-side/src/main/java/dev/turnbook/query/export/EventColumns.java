package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.history.HistoryRecorder;
import dev.turnbook.query.history.log.EventLog;
import dev.turnbook.query.readmodel.HistoryRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The table {@code events}. It holds no user content, and so not even the chat id. */
final class EventColumns {
  private EventColumns() {}

  static TableLayout<HistoryRow> layout(EventLog eventLog) {
    return new TableLayout<>(
        chat -> historyOf(chat.summary(), eventLog),
        List.of(
            Column.text("conversation_id", HistoryRow::conversation),
            Column.integer("version", HistoryRow::version),
            Column.text("type", HistoryRow::type),
            Column.time("recorded_at", HistoryRow::at),
            Column.text("actor", HistoryRow::actor),
            Column.text("key_id", HistoryRow::keyId),
            Column.text("hash", HistoryRow::hash),
            Column.text("trace_id", row -> row.details().traceId()),
            Column.integer("span_count", row -> widened(row.details().spans())),
            Column.text("reason", row -> row.details().reason()),
            Column.integer("deleted_payloads", row -> widened(row.details().payloads()))));
  }

  /** From the event log, since a replay may be ahead of the read model's history. */
  private static List<HistoryRow> historyOf(ConversationSummary chat, EventLog eventLog) {
    return eventLog.after(chat.id(), 0).stream()
        .limit(chat.version())
        .map(HistoryRecorder::row)
        .toList();
  }

  private static @Nullable Long widened(@Nullable Integer count) {
    return count == null ? null : Long.valueOf(count);
  }
}
