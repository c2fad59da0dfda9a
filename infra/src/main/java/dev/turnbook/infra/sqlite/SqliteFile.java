package dev.turnbook.infra.sqlite;

import com.google.common.annotations.VisibleForTesting;
import com.zaxxer.hikari.HikariDataSource;
import dev.turnbook.application.database.SqlDatabase;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.command.storage.locks.WriteLocks;
import dev.turnbook.infra.schema.SchemaMigrations;
import dev.turnbook.shared.failure.Outage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.AbstractDataSource;
import org.springframework.jdbc.datasource.AbstractDriverBasedDataSource;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.sqlite.SQLiteConfig;

/**
 * One SQLite database. Write transactions queue for its single writing connection, so they never
 * interleave or meet {@code SQLITE_BUSY}; everything else reads beside them.
 */
public final class SqliteFile extends AbstractDataSource implements SqlDatabase {
  private static final SchemaMigrations SCHEMA =
      new SchemaMigrations("INTEGER PRIMARY KEY AUTOINCREMENT", "BLOB", "WITHOUT ROWID");
  private static final int READERS = 8;
  private static final int SCRUB_PAGES = 4096;
  private static final int SCRUB_TRIES = 2;

  /** Shorter than the 10 s after which OpenTelemetry's exporters give up on a request. */
  private static final Duration MAX_WAIT = Duration.ofSeconds(8);

  @SuppressWarnings("ThreadLocalUsage") // It belongs to this file, and is cleared after each use.
  private final ThreadLocal<Boolean> beginningWrite = new ThreadLocal<>();

  private final HikariDataSource writer;
  private final HikariDataSource readers;
  private final PageGaps gaps;
  private final WrittenPages written;
  private final IdleCheckpoints checkpoints;

  /** What a commit survives. */
  public enum Durability {
    /** A power cut: each commit is synced. */
    POWER_CUT,
    /** A crash of the process. A power cut can take the last commits, never the file. */
    CRASH
  }

  /** Opens the file, and brings its schema up to date. */
  public SqliteFile(Path path, Durability durability, String migrations) {
    SQLiteConfig creating = common();
    // The page size is fixed by the first write, which turning on the write-ahead log would be.
    creating.setPageSize(PageGaps.PAGE);
    // A table that a migration drops must not linger in free pages.
    creating.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    SCHEMA.migrate(path.toString(), source(path, creating), migrations);
    new JdbcTemplate(source(path, creating)).execute("PRAGMA journal_mode = WAL");
    SQLiteConfig lockingFirst = writing(durability);
    // A transaction that began by reading would fail if a command wrote beside the server.
    lockingFirst.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
    written = new WrittenPages(linkTarget(path));
    writer = pool(reporting(path, lockingFirst, written), path.getFileName() + " writer", 1);
    readers = readOnly(path);
    gaps = new PageGaps(path);
    checkpoints = new IdleCheckpoints(linkTarget(path), writer);
  }

  /** SQLite keeps the write-ahead log and its index beside a link's target. */
  private static Path linkTarget(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Connections that cannot write, to a file as it is. */
  public static HikariDataSource readOnly(Path path) {
    SQLiteConfig reading = common();
    reading.setReadOnly(true);
    HikariDataSource readers =
        pool(source(path, reading), path.getFileName() + " readers", READERS);
    readers.setReadOnly(true);

    return readers;
  }

  public static SqliteFile writeSide(DataFolder folder) {
    return new SqliteFile(folder.file(DataFolder.DATABASE), Durability.POWER_CUT, WRITE_SIDE);
  }

  /** For a short write to a file that a server may be using. It waits for its turn. */
  public static DataSource besideServer(Path path) {
    SQLiteConfig config = writing(Durability.POWER_CUT);
    config.setBusyTimeout(60_000);
    return source(path, config);
  }

  @Override
  public WriteLocks locks() {
    return WriteLocks.NONE;
  }

  @Override
  public PlatformTransactionManager transactions() {
    return new DataSourceTransactionManager(this) {
      @Override
      protected void doBegin(Object transaction, TransactionDefinition definition) {
        beginningWrite.set(!definition.isReadOnly());
        try {
          super.doBegin(transaction, definition);
        } finally {
          beginningWrite.remove();
        }
      }
    };
  }

  /**
   * Clears the write-ahead log and the gaps of the pages that were written since the last time, a
   * stretch at a time so that writes go on between.
   */
  @Override
  public boolean scrub() {
    try {
      for (int from = 0; ; ) {
        try (Connection connection = writer.getConnection();
            Statement statement = connection.createStatement()) {
          written.catchUp();
          if (!emptyLog(statement)) {
            return false;
          }
          int[] stretch = written.from(from, SCRUB_PAGES);
          if (gaps.clear(stretch)) {
            // Else a cached page would be written back with its old gap.
            statement.execute("PRAGMA shrink_memory");
          }
          written.noteScrubbed(stretch);
          if (stretch.length < SCRUB_PAGES) {
            return true;
          }
          from = stretch[stretch.length - 1] + 1;
        }
      }
    } catch (IOException | SQLException e) {
      throw new Outage("A file could not be scrubbed: " + e.getMessage(), e);
    }
  }

  @VisibleForTesting
  long pagesScrubbed() {
    return gaps.pagesRead();
  }

  /** False when a reader kept the write-ahead log from being emptied. */
  private static boolean emptyLog(Statement statement) throws SQLException {
    for (int tries = 0; tries < SCRUB_TRIES; tries++) {
      try (ResultSet checkpoint = statement.executeQuery("PRAGMA wal_checkpoint(TRUNCATE)")) {
        if (checkpoint.next() && checkpoint.getInt(1) == 0) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public Connection getConnection() throws SQLException {
    return Boolean.TRUE.equals(beginningWrite.get())
        ? writer.getConnection()
        : readers.getConnection();
  }

  @Override
  public Connection getConnection(String user, String password) throws SQLException {
    return getConnection();
  }

  @Override
  public void close() {
    checkpoints.close();
    readers.close();
    writer.close();
    gaps.close();
    written.close();
  }

  private static SQLiteConfig writing(Durability durability) {
    SQLiteConfig config = common();
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(
        durability == Durability.POWER_CUT
            ? SQLiteConfig.SynchronousMode.FULL
            : SQLiteConfig.SynchronousMode.NORMAL);
    config.setPragma(SQLiteConfig.Pragma.SECURE_DELETE, "true");
    config.setJournalSizeLimit(4 << 20);
    // A page that many commits change is then copied back once.
    config.setWalAutocheckpoint((8 << 20) / PageGaps.PAGE);
    config.setCacheSize(-32 * 1024);
    config.setGetGeneratedKeys(false);
    return config;
  }

  private static SQLiteConfig common() {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(2000);
    // Sorting must not spill content into files outside the data folder.
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    return config;
  }

  private static DataSource source(Path path, SQLiteConfig config) {
    return new AbstractDriverBasedDataSource() {
      @Override
      protected Connection getConnectionFromDriver(Properties none) throws SQLException {
        return new StatementKeepingConnection(path, config.toProperties());
      }
    };
  }

  /** Connections that tell {@code written} of themselves and of their commits. */
  private static DataSource reporting(Path path, SQLiteConfig config, WrittenPages written) {
    return new AbstractDriverBasedDataSource() {
      @Override
      protected Connection getConnectionFromDriver(Properties none) throws SQLException {
        Connection connection =
            new StatementKeepingConnection(path, config.toProperties()) {
              @Override
              public void commit() throws SQLException {
                super.commit();
                written.catchUp();
              }
            };
        written.noteConnection();
        return connection;
      }
    };
  }

  private static HikariDataSource pool(DataSource source, String name, int size) {
    HikariDataSource pool = new HikariDataSource();
    pool.setDataSource(source);
    pool.setPoolName(name);
    pool.setMaximumPoolSize(size);
    pool.setMaxLifetime(0);
    pool.setKeepaliveTime(0);
    pool.setConnectionTimeout(MAX_WAIT.toMillis());
    return pool;
  }
}
