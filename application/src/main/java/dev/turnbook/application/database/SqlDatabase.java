package dev.turnbook.application.database;

import dev.turnbook.command.storage.locks.WriteLocks;
import javax.sql.DataSource;
import org.springframework.transaction.PlatformTransactionManager;

/** An open database whose schema is up to date. */
public interface SqlDatabase extends DataSource, AutoCloseable {
  /** Where Flyway finds the write side's schema. */
  String WRITE_SIDE = "classpath:db/write-side";

  PlatformTransactionManager transactions();

  WriteLocks locks();

  /**
   * Removes what lingers of deleted rows, as far as the engine can. Returns false if it must be
   * tried again.
   */
  boolean scrub();

  @Override
  void close();
}
