package dev.turnbook.query.export;

import dev.turnbook.query.history.feed.Change;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** A table that is about to be written. Its rows are read as they are needed, and only once. */
public final class Table<R> {
  private final List<Column<R>> columns;
  private final Iterator<R> rows;

  public Table(List<Column<R>> columns, Iterator<R> rows) {
    this.columns = columns;
    this.rows = rows;
  }

  public static Table<Change> ofChanges(Iterator<Change> changes) {
    return new Table<>(
        List.of(
            Column.text("conversation_id", Change::id),
            Column.integer("version", Change::version),
            Column.text("change", change -> change.change().name().toLowerCase(Locale.ROOT)),
            Column.time("changed_at", Change::at)),
        changes);
  }

  /** Only a whole table gets its format's ending. */
  public void write(ExportFormat format, OutputStream out) throws IOException {
    RowWriter<R> writer =
        switch (format) {
          case NDJSON -> new NdjsonRows<>(columns, out);
          case CSV -> new CsvRows<>(columns, out);
          case PARQUET -> new ParquetRows<>(columns, out);
        };
    while (rows.hasNext()) {
      writer.write(rows.next());
    }
    writer.finish();
  }
}
