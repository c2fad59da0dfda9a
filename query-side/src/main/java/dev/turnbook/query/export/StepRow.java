package dev.turnbook.query.export;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.turnbook.query.conversation.Detail;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.Usage;
import java.util.List;
import java.util.stream.IntStream;

/** A row of the table "steps". */
record StepRow(TurnRow parent, long index, Step step) {
  static TableLayout<StepRow> layout() {
    return TableLayout.<StepRow>of(StepRow::allOf, row -> row.parent.chat())
        .with(
            List.of(
                Column.integer("turn_index", row -> row.parent.index()),
                Column.integer("step_index", StepRow::index),
                Column.text("kind", row -> row.step.kind().label()),
                Column.text("name", row -> row.step.name()),
                Column.text("span_id", row -> row.step.spanId()),
                Column.text("call_id", row -> row.step.callId()),
                Column.text("model", row -> row.step.model()),
                Column.time("started_at", row -> row.step.startedAt()),
                Column.time("ended_at", row -> row.step.endedAt()),
                Column.integer("duration_ms", row -> row.step.durationMs()),
                Column.text("preamble", row -> row.step.preamble()),
                Column.json("input", row -> row.step.input()),
                Column.json("output", row -> row.step.output()),
                Column.text("error", row -> row.step.error())))
        .with(UsageColumns.of(row -> requireNonNullElse(row.step.usage(), Usage.NONE)));
  }

  private static Iterable<StepRow> allOf(ScannedConversation chat) {
    return Iterables.concat(
        Iterables.transform(
            TurnRow.allOf(chat, Detail.FULL),
            turn ->
                IntStream.range(0, turn.turn().steps().size())
                    .mapToObj(i -> new StepRow(turn, i, turn.turn().steps().get(i)))
                    .toList()));
  }
}
