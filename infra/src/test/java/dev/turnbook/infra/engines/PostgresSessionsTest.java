package dev.turnbook.infra.engines;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.application.database.Database;
import dev.turnbook.infra.postgres.PostgresDatabase;
import dev.turnbook.infra.support.Postgres;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;

class PostgresSessionsTest {
  @TempDir Path folder;

  @Test
  void behindATransactionPoolerNoSettingReachesAnotherClient() throws IOException {
    try (var pooler = Postgres.shared().pooler(Postgres.shared().newDatabaseUrl());
        TestServer server =
            new TestServer(
                folder,
                Map.of(
                    "TURNBOOK_DATABASE_URL",
                    pooler.url(),
                    "TURNBOOK_SECRET_KEY",
                    Stores.SECRET_KEY));
        var readers = PostgresDatabase.readOnly(pooler.url())) {
      for (int i = 0; i < 10; i++) {
        server.admin().send(aTurn("chat", "q", "a").atMinute(i));
        assertThat(
                JdbcClient.create(readers)
                    .sql(
                        "SELECT current_setting('default_transaction_read_only') || current_setting('lock_timeout')")
                    .query(String.class)
                    .single())
            .isEqualTo("off0");
      }

      assertThat(server.admin().stat("turns")).isEqualTo(10);
      String timeout =
          server
              .component(TransactionOperations.class)
              .execute(
                  status -> server.sql().sql("SHOW lock_timeout").query(String.class).single());
      assertThat(timeout).isEqualTo("8s");
    }
  }

  @Test
  void aConnectionThatCannotWriteIsNotUsedAgain() throws SQLException {
    try (PostgresDatabase database = new PostgresDatabase(Postgres.shared().newDatabaseUrl())) {
      try (Connection connection = database.getConnection();
          Statement statement = connection.createStatement()) {
        statement.execute("SET default_transaction_read_only = on");
        assertThatThrownBy(() -> statement.execute("DELETE FROM node"))
            .hasMessageContaining("read-only");
      }

      assertThat(new Database(database).update("DELETE FROM node")).isZero();
    }
  }
}
