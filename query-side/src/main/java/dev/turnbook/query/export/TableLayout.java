package dev.turnbook.query.export;

import com.google.common.collect.Iterators;
import dev.turnbook.query.conversation.ConversationSummary;
import dev.turnbook.query.conversation.ScannedConversation;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A table's columns, and the rows that a conversation gives it. Programs read released columns by
 * their place, so a new one goes at the end.
 */
record TableLayout<R>(Function<ScannedConversation, Iterable<R>> rows, List<Column<R>> columns) {
  /** Begins with the columns that name a row's conversation. */
  static <R> TableLayout<R> of(
      Function<ScannedConversation, Iterable<R>> rows, Function<R, ConversationSummary> chat) {
    return new TableLayout<>(
        rows,
        List.of(
            Column.text("conversation_id", row -> chat.apply(row).id()),
            Column.text("external_id", row -> chat.apply(row).externalId())));
  }

  TableLayout<R> with(List<Column<R>> more) {
    return new TableLayout<>(rows, Stream.concat(columns.stream(), more.stream()).toList());
  }

  /** Holds one conversation at a time. */
  Table<R> filledFrom(Iterator<ScannedConversation> conversations) {
    return new Table<>(
        columns,
        Iterators.concat(Iterators.transform(conversations, chat -> rows.apply(chat).iterator())));
  }
}
