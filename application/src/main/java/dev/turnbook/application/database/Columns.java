package dev.turnbook.application.database;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads columns that may be NULL. */
public final class Columns {
  private Columns() {}

  /** A time that is stored as milliseconds since 1970. */
  public static @Nullable Instant time(ResultSet row, String column) throws SQLException {
    return row.getObject(column) == null ? null : Instant.ofEpochMilli(row.getLong(column));
  }
}
