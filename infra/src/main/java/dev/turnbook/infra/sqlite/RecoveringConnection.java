package dev.turnbook.infra.sqlite;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.jdbc4.JDBC4Connection;

/** Keeps the driver's idea of a transaction in step with SQLite's, which a failure can undo. */
class RecoveringConnection extends JDBC4Connection {
  RecoveringConnection(Path file, Properties settings) throws SQLException {
    super("jdbc:sqlite:" + file, file.toString(), settings);
  }

  /** Else the driver would go on as if it had begun, and commit each later statement alone. */
  @Override
  public void setAutoCommit(boolean autoCommit) throws SQLException {
    try {
      super.setAutoCommit(autoCommit);
    } catch (SQLException e) {
      getConnectionConfig().setAutoCommit(true);
      throw e;
    }
  }

  /** A full disk makes SQLite roll back by itself. Failing for that would hide the cause. */
  @Override
  public void rollback() throws SQLException {
    try {
      super.rollback();
    } catch (SQLiteException e) {
      if (getAutoCommit() || e.getResultCode() != SQLiteErrorCode.SQLITE_ERROR) {
        throw e;
      }
      getDatabase().exec("BEGIN", false);
    }
  }
}
