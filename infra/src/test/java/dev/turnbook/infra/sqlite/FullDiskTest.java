package dev.turnbook.infra.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.readmodel.sqlite.SqliteReadModel;
import dev.turnbook.shared.failure.Failures;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionOperations;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * SQLite's own page limit fails statements as a full disk does. bench/survival.py fills a real one.
 */
class FullDiskTest {
  @TempDir Path folder;

  @Test
  void writesAreRefusedWithoutRoomAndGoOnOnceThereIsSome() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.newWorkspace();
      String text =
          new Random(1).longs(20_000).mapToObj(Long::toHexString).collect(Collectors.joining(" "));
      byte[] trace = TestSpan.request(List.of(TestSpan.aTurn("refused", text, "a"))).toByteArray();
      api.send(TestSpan.aTurn("before", "q", "a"));

      limitPages(server, 1);
      for (Api.Reply reply :
          List.of(
              api.call("POST", "/v1/traces", trace, "Content-Type", "application/x-protobuf"),
              api.importMessages("refused", Chats.user(text)))) {
        assertThat(List.of(reply.status(), reply.header("Retry-After"))).containsExactly(503, "2");
      }
      limitPages(server, 1_000_000);

      api.send(TestSpan.aTurn("after", text, "a"));
      assertThat(api.listed("")).containsExactlyInAnyOrder("before", "after");
      assertThat(server.admin().get("/set-aside").ok().path("total").asInt()).isZero();
    }
  }

  @Test
  void aTransactionThatCouldNotBeginLeavesTheNextOneWhole() throws SQLException {
    Path path = folder.resolve("read-model.db");
    try (SqliteFile file =
        new SqliteFile(path, SqliteFile.Durability.CRASH, SqliteReadModel.MIGRATIONS)) {
      var transactions = new TransactionTemplate(file.transactions());
      JdbcClient sql = JdbcClient.create(file);
      try (Connection other = SqliteFile.besideServer(path).getConnection();
          Statement statement = other.createStatement()) {
        statement.execute("BEGIN IMMEDIATE");
        assertThatThrownBy(() -> transactions.executeWithoutResult(status -> {}))
            .matches(Failures::isOutage);
      }

      transactions.executeWithoutResult(
          status -> {
            sql.sql("INSERT INTO origin VALUES ('undone')").update();
            status.setRollbackOnly();
          });

      assertThat(sql.sql("SELECT * FROM origin").query().listOfRows()).isEmpty();
    }
  }

  /** A limit below the file's size stands for that size. */
  private static void limitPages(TestServer server, int pages) {
    server
        .component(TransactionOperations.class)
        .executeWithoutResult(
            status -> server.sql().sql("PRAGMA max_page_count = " + pages).query().singleValue());
  }
}
