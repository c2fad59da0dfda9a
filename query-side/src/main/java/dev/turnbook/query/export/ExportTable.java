package dev.turnbook.query.export;

import dev.turnbook.query.conversation.ConversationView;
import dev.turnbook.query.parameters.Choices;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tables that can be exported. */
public enum ExportTable {
  CONVERSATIONS,
  MESSAGES,
  TURNS,
  STEPS;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static ExportTable parse(@Nullable String text) {
    return Choices.parse("table", text, values());
  }

  /** Holds one conversation at a time. Only a whole table gets its format's ending. */
  public void write(
      Iterator<ConversationView> conversations,
      Consumer<ConversationView> beforeEach,
      ExportFormat format,
      OutputStream out)
      throws IOException {
    TableColumns<?> layout =
        switch (this) {
          case CONVERSATIONS -> TableColumns.conversations();
          case MESSAGES -> TableColumns.messages();
          case TURNS -> TableColumns.turns();
          case STEPS -> TableColumns.steps();
        };
    write(layout, conversations, beforeEach, format, out);
  }

  private static <R> void write(
      TableColumns<R> layout,
      Iterator<ConversationView> conversations,
      Consumer<ConversationView> beforeEach,
      ExportFormat format,
      OutputStream out)
      throws IOException {
    RowWriter<R> writer =
        switch (format) {
          case NDJSON -> new NdjsonRows<>(layout.columns(), out);
          case CSV -> new CsvRows<>(layout.columns(), out);
          case PARQUET -> new ParquetRows<>(layout.columns(), out);
        };
    while (conversations.hasNext()) {
      ConversationView conversation = conversations.next();
      beforeEach.accept(conversation);
      for (R row : layout.rows().apply(conversation)) {
        writer.write(row);
      }
    }
    writer.finish();
  }
}
