package dev.turnbook.query.readmodel.sqlite;

import static java.util.Objects.requireNonNull;

import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.query.readmodel.RowJson;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The read model in a SQLite file of its own. */
public final class SqliteReadModel implements ReadModel {
  /** Where Flyway finds this adapter's schema. */
  public static final String MIGRATIONS = "classpath:db/read-model";

  private final JdbcTemplate template;
  private final SqliteRows rows;
  private final TransactionTemplate reading;
  private final TransactionTemplate writing;

  public SqliteReadModel(DataSource file, PlatformTransactionManager transactions) {
    template = new JdbcTemplate(file);
    rows = new SqliteRows(JdbcClient.create(template));
    writing = new TransactionTemplate(transactions);
    reading = new TransactionTemplate(transactions);
    reading.setReadOnly(true);
  }

  @Override
  public <T> T read(Function<Rows, T> read) {
    return requireNonNull(reading.execute(status -> read.apply(rows)));
  }

  @Override
  public void update(Consumer<RowEditor> changes) {
    writing.executeWithoutResult(
        status -> {
          var editor = new SqliteRowEditor(rows.sql, template);
          changes.accept(editor);
          editor.flush();
        });
  }

  /** Whether a file is new or holds the rows of an earlier release, which cannot be read. */
  public static boolean hasOlderFormat(DataSource file) {
    return JdbcClient.create(file).sql("PRAGMA user_version").query(Integer.class).single()
        < RowJson.FORMAT;
  }

  /** Random, and made with the file. */
  public String stamp() {
    return rows.sql.sql("SELECT value FROM stamp").query(String.class).single();
  }

  /** Ties a new read model to its write database, and says whether it is that one's. */
  public boolean claimFor(String databaseId) {
    return requireNonNull(
        writing.execute(
            status -> {
              rows.sql
                  .sql("INSERT INTO origin SELECT ? WHERE NOT EXISTS (SELECT 1 FROM origin)")
                  .param(databaseId)
                  .update();
              return rows.sql
                  .sql("SELECT database_id FROM origin")
                  .query(String.class)
                  .single()
                  .equals(databaseId);
            }));
  }
}
