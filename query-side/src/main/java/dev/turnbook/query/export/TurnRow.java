package dev.turnbook.query.export;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.conversation.TurnView;
import dev.turnbook.reader.turn.Voice;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A row of the table "turns". */
record TurnRow(
    ConversationSummary chat,
    long index,
    TurnView turn,
    List<ModelUsage> usage,
    TraceOrigin origin) {
  static TableLayout<TurnRow> layout() {
    return TableLayout.<TurnRow>of(chat -> allOf(chat, Detail.OUTLINE), TurnRow::chat)
        .with(
            List.of(
                Column.integer("turn_index", TurnRow::index),
                Column.json("trace_ids", row -> row.turn.traceIds()),
                Column.time("started_at", row -> row.turn.startedAt()),
                Column.time("ended_at", row -> row.turn.endedAt()),
                Column.integer(
                    "duration_ms",
                    row -> Duration.between(row.turn.startedAt(), row.turn.endedAt()).toMillis()),
                Column.text("user_text", row -> row.turn.user()),
                Column.text("assistant_text", row -> row.turn.assistant()),
                Column.integer("step_count", row -> (long) row.turn.steps().size()),
                Column.flag("failed", row -> row.turn.failed()),
                Column.flag("differs", row -> row.turn.differs()),
                Column.json("flags", row -> row.turn.flags()),
                Column.decimal(
                    "confidence",
                    row ->
                        row.voice().map(Voice::confidence).map(BigDecimal::valueOf).orElse(null)),
                Column.flag(
                    "interrupted", row -> row.voice().map(Voice::interrupted).orElse(false)),
                Column.integer(
                    "time_to_first_audio_ms",
                    row -> row.voice().map(Voice::timeToFirstAudioMs).orElse(null)),
                Column.json(
                    "recordings", row -> row.voice().map(Voice::recordings).orElse(List.of()))))
        .with(UsageColumns.byModel(TurnRow::usage))
        .with(
            List.of(
                Column.text("error", row -> row.turn.error()),
                Column.flag("expired", row -> row.origin.expired())))
        .with(TraceOrigin.columns(TurnRow::origin));
  }

  /** Each turn is read when its row is asked for. */
  static Iterable<TurnRow> allOf(ScannedConversation chat, Detail detail) {
    List<Detail.ShownTurn> turns = chat.view().in(detail).turns();
    return Iterables.transform(
        IntStream.range(0, turns.size()).boxed().toList(),
        index -> {
          TurnView turn = turns.get(index).view();
          return new TurnRow(
              chat.summary(),
              index,
              turn,
              ModelUsage.of(turns.get(index).entry().charges(), chat.prices(), turn.startedAt()),
              TraceOrigin.of(chat, turn.traceIds()));
        });
  }

  private Optional<Voice> voice() {
    return Optional.ofNullable(turn.voice());
  }
}
