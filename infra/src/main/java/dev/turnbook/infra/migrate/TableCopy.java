package dev.turnbook.infra.migrate;

import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.database.StoredSettings;
import dev.turnbook.application.settings.Engines;
import dev.turnbook.infra.postgres.Nodes;
import dev.turnbook.shared.failure.OperatorError;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Copies every table from SQLite to PostgreSQL with its keys. Batches commit in the source's order,
 * so the count of a table's rows says where to go on.
 */
final class TableCopy {
  private static final int BATCH_ROWS = 1000;
  private static final int BATCH_BYTES = 16 << 20;

  private final JdbcClient from;
  private final JdbcClient to;
  private final JdbcTemplate batches;
  private final StoredSettings sourceSettings;
  private final StoredSettings targetSettings;
  private final TransactionTemplate transactions;
  private final PrintWriter out;

  TableCopy(SqlDatabase source, SqlDatabase target, PrintWriter out) {
    from = JdbcClient.create(source);
    to = JdbcClient.create(target);
    batches = new JdbcTemplate(target);
    sourceSettings = new StoredSettings(source);
    targetSettings = new StoredSettings(target);
    transactions = new TransactionTemplate(target.transactions());
    this.out = out;
  }

  void run(Engines engines) {
    List<String> tables =
        from.sql(
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'flyway%'")
            .query(String.class)
            .list();
    begin(tables);
    for (String table : tables) {
      if (!table.equals("setting") && !(table.equals("event") && engines.axonServer() != null)) {
        copy(table);
      }
    }
    from.sql("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        .query(
            row -> {
              // The serial key is a table's first column.
              to.sql(
                      "SELECT setval(pg_get_serial_sequence(attrelid::regclass::text, attname), ?) FROM pg_attribute WHERE attrelid = ?::regclass AND attnum = 1")
                  .params(row.getLong(2), row.getString(1))
                  .query(done -> {});
            });
    transactions.executeWithoutResult(
        status -> {
          targetSettings.put(StoredSettings.EVENT_STORE, engines.eventStore());
          targetSettings.remove(StoredSettings.MIGRATION);
        });
  }

  /** Starts afresh, unless the target holds a copy of the source as it is now, whole or begun. */
  private void begin(List<String> tables) {
    if (!Nodes.alive(to).isEmpty()) {
      throw new OperatorError(
          "A node is running on the database of TURNBOOK_DATABASE_URL. Stop it first.");
    }
    boolean ours =
        targetSettings
            .get(StoredSettings.DATABASE_ID)
            .equals(Optional.of(sourceSettings.databaseId()));
    if (ours
        && targetSettings
            .get(StoredSettings.LAST_START)
            .equals(sourceSettings.get(StoredSettings.LAST_START))) {
      return;
    }
    if (targetSettings.hasContent()
        && !(ours && targetSettings.get(StoredSettings.MIGRATION).isPresent())) {
      throw new OperatorError(
          "The database of TURNBOOK_DATABASE_URL holds conversations already. Name an empty one.");
    }
    transactions.executeWithoutResult(
        status -> {
          to.sql("TRUNCATE " + String.join(", ", tables)).update();
          copy("setting");
          targetSettings.put(StoredSettings.MIGRATION, "unfinished");
        });
  }

  private void copy(String table) {
    CopyReport progress = new CopyReport(table, count(from, table), out);
    Batch batch = new Batch(table, count(to, table), progress);
    from.sql("SELECT * FROM %s LIMIT -1 OFFSET ?".formatted(table))
        .param(batch.copied)
        .query(batch::add);
    batch.write();
    if (count(to, table) != count(from, table)) {
      throw new OperatorError(
          "PostgreSQL has %d rows of %s, and the folder %d. Name an empty database."
              .formatted(count(to, table), table, count(from, table)));
    }
    progress.finish();
  }

  private static long count(JdbcClient sql, String table) {
    return sql.sql("SELECT COUNT(*) FROM " + table).query(Long.class).single();
  }

  private final class Batch {
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private final String table;
    private final CopyReport progress;
    private long copied;
    private long bytes;

    Batch(String table, long copied, CopyReport progress) {
      this.table = table;
      this.copied = copied;
      this.progress = progress;
    }

    void add(ResultSet row) throws SQLException {
      ResultSetMetaData columns = row.getMetaData();
      @Nullable Object[] values = new Object[columns.getColumnCount()];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            columns.getColumnTypeName(i + 1).equals("BOOLEAN")
                ? row.getBoolean(i + 1)
                : row.getObject(i + 1);
        bytes += values[i] instanceof byte[] data ? data.length : 0;
      }
      rows.add(values);
      if (rows.size() >= BATCH_ROWS || bytes >= BATCH_BYTES) {
        write();
      }
    }

    void write() {
      if (!rows.isEmpty()) {
        String insert =
            "INSERT INTO %s VALUES (%s?)".formatted(table, "?, ".repeat(rows.get(0).length - 1));
        transactions.executeWithoutResult(status -> batches.batchUpdate(insert, rows));
        copied += rows.size();
        progress.show(copied);
        rows.clear();
        bytes = 0;
      }
    }
  }
}
