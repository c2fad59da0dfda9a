package dev.turnbook.infra.engines;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import dev.turnbook.application.changes.SettingsWatch;
import dev.turnbook.application.database.Database;
import dev.turnbook.application.settings.DataFolder;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.command.provider.pull.PullProgress;
import dev.turnbook.command.provider.pull.PullSchedule;
import dev.turnbook.infra.sqlite.SqliteFile;
import dev.turnbook.infra.support.AgentChat;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Compression;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.JdbcTemplate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Opens what earlier releases stored. Add a folder for each new format, and never edit one. */
class ReleasedFormatTest {
  @TempDir Path folder;

  @BeforeEach
  void unpackFormat1() throws IOException {
    try (var zip = new ZipInputStream(getClass().getResourceAsStream("/format-1/folder.zip"))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Files.copy(zip, folder.resolve(entry.getName()));
      }
    }
  }

  @Test
  void everyAnswerIsAsThatReleaseGaveIt() {
    JsonNode answers = Json.OWN.readTree(getClass().getResourceAsStream("/format-1/answers.json"));
    // As a read model that nobody has read yet, so that no version moves.
    try (DataFolder data = DataFolder.lock(folder);
        SqliteFile file = SqliteFile.writeSide(data)) {
      new Database(file).update("UPDATE generation SET stamp = NULL");
    }

    try (TestServer server = new TestServer(folder)) {
      answers.forEachEntry(
          (path, answer) -> {
            JsonNode now = server.admin().get(path).ok();
            now.findParents("cacheWriteTokens").forEach(usage -> remove(usage, "cacheWriteTokens"));
            now.findParents("unpricedCalls").forEach(usage -> remove(usage, "unpricedCalls"));
            for (String field : List.of("scores", "countedTurns", "durationMs", "importCount")) {
              now.path("items").forEach(item -> remove(item, field));
            }
            now.path("scores").forEach(score -> remove(score, "author"));
            for (String field : List.of("attention", "signalKinds", "signals", "comments")) {
              now.findParents(field).forEach(parent -> remove(parent, field));
            }
            remove(now, "background");
            remove(now, "instructions");
            now.path("turns").forEach(turn -> remove(turn, "error"));
            assertThat(now).as(path).isEqualTo(answer);
          });
      assertThat(server.admin().get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  /** Takes a field that format 1 did not have. */
  private static void remove(JsonNode answer, String field) {
    if (answer instanceof ObjectNode object) {
      object.remove(field);
    }
  }

  @Test
  void itsTracedConversationsGetANewVersionFromTodaysReader() {
    try (TestServer server = new TestServer(folder)) {
      String history =
          "/conversations/" + server.admin().read("built").path("id").asString() + "/history";
      await().until(() -> server.admin().get(history).text().contains("conversation-reread"));
    }
  }

  @Test
  void erasureFindsWhatItsSubjectsLackedAlsoOnceThatHasExpired() {
    // As format 1 left a restated trace, and a number: with no subject that finds them.
    JdbcTemplate format1 =
        new JdbcTemplate(SqliteFile.besideServer(folder.resolve(DataFolder.DATABASE)));
    format1.update("DELETE FROM subject");
    format1.update("UPDATE trace_part SET superseded = TRUE WHERE payload_id = 1");
    format1.update(
        "UPDATE payload SET data = ? WHERE kind = 'METADATA'",
        (Object) Compression.pack("{\"reward\":0.0}".getBytes(UTF_8)));
    format1.update("UPDATE trace_part SET received_at = 0");
    format1.update("UPDATE imported_payload SET imported_at = 0");
    format1.update(
        "INSERT INTO retention VALUES ('default', ?)",
        (Object) "{\"traceDays\":1,\"transcriptDays\":1}".getBytes(UTF_8));

    try (TestServer server = new TestServer(folder)) {
      var content = server.sql().sql("SELECT 1 FROM payload WHERE kind IN ('SPANS', 'METADATA')");
      await().until(() -> content.query().listOfRows().isEmpty());

      for (String request : List.of("{\"userId\":\"user-1\"}", "{\"metadata\":{\"reward\":0}}")) {
        assertThat(server.admin().post("/erasures", request).ok().path("erased"))
            .as(request)
            .hasSize(1);
      }
    }
  }

  @Test
  void itsPlannedPullsAndWaitingWebhooksGoOn() throws IOException {
    List<String> received = new CopyOnWriteArrayList<>();
    HttpServer receiver =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          received.add(exchange.getRequestHeaders().getFirst("webhook-id"));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    receiver.start();
    Instant later = Instant.now().plus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
    JdbcTemplate format1 =
        new JdbcTemplate(SqliteFile.besideServer(folder.resolve(DataFolder.DATABASE)));
    String url = "http://127.0.0.1:" + receiver.getAddress().getPort();
    String subscription =
        "INSERT INTO subscription VALUES (?1, 'default', ?2, 0, 1000000, ?1, '{}', 0, NULL, ?3, NULL, ?4, NULL, 0)";
    format1.update(subscription, "active", url, 0, 0);
    format1.update(subscription, "disabled", url, 1, Long.MAX_VALUE);
    format1.update(subscription, "retrying", url, 3, later.toEpochMilli());
    long due = later.plus(Duration.ofDays(1)).toEpochMilli();
    format1.update("INSERT INTO pull VALUES ('c', 'begun', 5, ?, 7, 'aa bb', 2, 'held', 9)", due);
    format1.update("INSERT INTO pull VALUES ('c', 'new', 6, ?, NULL, '', 0, NULL, 0)", due);

    try (TestServer server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"))) {
      await().until(() -> received.equals(List.of("active")));
      JsonNode listed = server.admin().call("GET", "/subscriptions").ok().path("items");
      assertThat(listed.findValuesAsString("state"))
          .containsExactly("active", "disabled", "retrying");
      assertThat(Instant.parse(listed.at("/2/nextAttemptAt").asString())).isEqualTo(later);
      server.advance(Duration.ofHours(1));
      await().until(() -> received.equals(List.of("active", "retrying")));

      assertThat(
              server
                  .sql()
                  .sql(
                      "SELECT concat_ws('|', name, planned_at, failures, state) FROM job WHERE kind = ? AND lane = 'c' AND due_at = ?")
                  .params(PullSchedule.JOB_KIND, due)
                  .query(String.class)
                  .list())
          .containsExactlyInAnyOrder("begun|5|2|7 aa bb", "new|6|0|");
      assertThat(new PullProgress("7 aa bb", later).beganAt()).isEqualTo(Instant.ofEpochMilli(7));
    } finally {
      receiver.stop(0);
    }
  }

  @Test
  void itsSettingsEnterTheRecordOnce() {
    new JdbcTemplate(SqliteFile.besideServer(folder.resolve(DataFolder.DATABASE)))
        .update(
            "INSERT INTO retention VALUES ('default', ?)",
            (Object) "{\"traceDays\":9000}".getBytes(UTF_8));
    try (TestServer server = new TestServer(folder)) {
      server.component(SettingsWatch.class).recordFound();
      JsonNode changes = server.admin().get("/audit/changes?subject=retention").ok().path("items");
      assertThat(changes).hasSize(1);
      assertThat(changes.toString())
          .contains("\"found\":true,\"before\":null,\"after\":{\"traceDays\":9000}");
    }
  }

  @Test
  void itsChatsGoOnInTheSameChain() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      api.send(new AgentChat("built", AgentChat.prose(1, 9000)).turn("And the invoice?", 2));
      api.send(aTurn("erased", "Again", "No"));

      assertThat(Chats.exchanges(api.read("built")))
          .hasSize(3)
          .contains("And the invoice?>reply 0");
      assertThat(api.find("erased")).isEmpty();
      assertThat(api.read("built").at("/scores/0/author").asString()).isEqualTo("admin");
      String built = "/conversations/" + api.read("built").path("id").asString();
      api.call("DELETE", built + "/scores/helpful").ok();
      assertThat(api.read("built").path("scores")).isEmpty();
      String receipt = api.get("/audit/erasures").ok().at("/items/0/request/id").asString();
      assertThat(api.get("/audit/erasures/" + receipt).ok().path("erased"))
          .hasSize(1)
          .isEqualTo(api.get("/erasures").ok().path("items"));
      JsonNode verdict = api.get("/audit/verify").ok();
      assertThat(verdict.path("ok").asBoolean()).isTrue();
      assertThat(verdict.path("checkpoints").asInt()).isPositive();
    }
  }
}
