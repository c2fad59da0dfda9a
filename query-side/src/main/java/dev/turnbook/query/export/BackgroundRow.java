package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.reader.turn.BackgroundWork;
import java.util.List;

/** A row of the table {@code background}. */
record BackgroundRow(BackgroundWork work, List<ModelUsage> usage, TraceOrigin origin) {
  static TableLayout<BackgroundRow> layout() {
    return TableLayout.<BackgroundRow>of(BackgroundRow::allOf, row -> row.origin.chat())
        .with(
            List.of(
                Column.text("trace_id", row -> row.work.traceId()),
                Column.text("name", row -> row.work.name()),
                Column.time("started_at", row -> row.work.startedAt()),
                Column.time("ended_at", row -> row.work.endedAt()),
                Column.text("error", row -> row.work.error())))
        .with(UsageColumns.byModel(BackgroundRow::usage))
        .with(TraceOrigin.columns(BackgroundRow::origin));
  }

  private static List<BackgroundRow> allOf(ScannedConversation chat) {
    return chat.background().stream()
        .map(
            work ->
                new BackgroundRow(
                    work,
                    ModelUsage.of(work.charges(), chat.prices(), work.startedAt()),
                    TraceOrigin.of(chat, List.of(work.traceId()))))
        .toList();
  }
}
