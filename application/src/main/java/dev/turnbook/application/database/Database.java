package dev.turnbook.application.database;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs statements on a database. A transaction that begins within another is part of it. */
public final class Database {
  private static final int ROWS_PER_INSERT = 100;

  private final JdbcClient client;
  private final TransactionOperations transactions;

  public Database(SqlDatabase database) {
    client = JdbcClient.create(database);
    transactions = new TransactionTemplate(database.transactions());
  }

  /** Prepares a statement, without beginning a transaction. */
  public JdbcClient.StatementSpec sql(String statement) {
    return client.sql(statement);
  }

  public boolean exists(String query, Object... values) {
    return !sql(query).params(values).query().listOfRows().isEmpty();
  }

  public long number(String query, Object... values) {
    return sql(query).params(values).query(Long.class).single();
  }

  /** Runs a statement in a transaction, and returns how many rows it changed. */
  public int update(String statement, Object... values) {
    return transact(() -> sql(statement).params(values).update());
  }

  /** Inserts many rows with each statement. {@code into} is a table with its list of columns. */
  public void insertAll(String into, List<List<Object>> rows) {
    for (List<List<Object>> some : Lists.partition(rows, ROWS_PER_INSERT)) {
      String row = '(' + String.join(", ", Collections.nCopies(some.get(0).size(), "?")) + ')';
      update(
          "INSERT INTO "
              + into
              + " VALUES "
              + String.join(", ", Collections.nCopies(some.size(), row)),
          some.stream().flatMap(List::stream).toArray());
    }
  }

  public <T> T transact(Supplier<T> work) {
    return requireNonNull(transactions.execute(status -> work.get()));
  }

  public void inTransaction(Runnable work) {
    transactions.executeWithoutResult(status -> work.run());
  }
}
