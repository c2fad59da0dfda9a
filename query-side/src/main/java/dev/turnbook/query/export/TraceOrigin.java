package dev.turnbook.query.export;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ScannedConversation;
import dev.turnbook.query.readmodel.TraceRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The traces that a turn or background work came from, in their order. */
record TraceOrigin(ConversationSummary chat, List<TraceRow> traces) {
  static TraceOrigin of(ScannedConversation chat, List<String> traceIds) {
    return new TraceOrigin(
        chat.summary(),
        traceIds.stream().map(id -> requireNonNull(chat.traces().get(id))).toList());
  }

  /** What figures group by: each label, and the framework. */
  static <R> List<Column<R>> columns(Function<R, TraceOrigin> origin) {
    List<Column<R>> columns = new ArrayList<>();
    for (LabelColumn column : LabelColumn.ALL) {
      columns.add(Column.text(column.name(), row -> origin.apply(row).valueOf(column)));
    }
    columns.add(
        Column.text("framework", row -> origin.apply(row).first(TraceRow::framework).orElse(null)));
    return columns;
  }

  boolean expired() {
    return traces.stream().anyMatch(TraceRow::expired);
  }

  private @Nullable String valueOf(LabelColumn column) {
    return first(trace -> trace.labels().get(column.label()))
        .orElse(column.ofConversation().apply(chat));
  }

  private Optional<String> first(Function<TraceRow, @Nullable String> value) {
    return traces.stream().flatMap(trace -> Stream.ofNullable(value.apply(trace))).findFirst();
  }
}
