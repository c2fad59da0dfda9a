package dev.turnbook.application.database;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs statements on a database. A transaction that begins within another is part of it. */
public final class Database {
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

  public <T> T transact(Supplier<T> work) {
    return requireNonNull(transactions.execute(status -> work.get()));
  }

  public void inTransaction(Runnable work) {
    transactions.executeWithoutResult(status -> work.run());
  }
}
