package dev.turnbook.command.privacy.retention;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.SqlLog;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.turn.TraceTotals;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RetentionTest {
  private static final String WORDS = Everywhere.incompressible(1);
  private static final String CUSTOMER = Everywhere.incompressible(2);
  private static final String IMPORTED = Everywhere.incompressible(3);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachKindExpiresAtItsAgeAndTotalsSurvive(boolean cluster) throws IOException {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, settings)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, settings, server);
      api.call(
              "PUT",
              "/retention",
              """
          {"traceDays": 30, "transcriptDays": 90, "attributes": {"names": ["customer_id"], "days": 5},
           "keepLonger": {"days": 60, "failed": true}}"""
                  .getBytes(UTF_8))
          .ok();
      TestSpan root =
          aTurn("chat", WORDS, "a")
              .with("gen_ai.usage.input_tokens", 7)
              .with("customer_id", CUSTOMER);
      api.send(root);
      api.send(
          root.tool("lookup")
              .with("metadata", "{\"customer_id\":\"%s\",\"kept\":1}".formatted(CUSTOMER)),
          aTurn("failed", "q", null).failing("Timeout"));
      String path =
          "/conversations/"
              + api.importWith(
                      "chat",
                      Map.of("metadata", Map.of("note", IMPORTED), "instructions", IMPORTED),
                      user(IMPORTED))
                  .ok()
                  .path("id")
                  .asString();
      JsonNode stats = api.get("/stats").ok();

      age(server, 6, () -> !stores.holds(CUSTOMER));
      assertThat(exchanges(api.read("chat"))).containsExactly(WORDS + ">a");
      assertThat(api.get("/traces/" + root.traceId()).text()).contains("kept");

      assertThat(api.listed("q=q")).containsExactly("failed");
      age(server, 25, () -> !stores.holds(WORDS));
      api.send(root);
      assertThat(api.read("chat").at("/turns/0/flags/0").asString()).contains("expired");
      assertThat(texts(api.get(path + "?version=3").ok())).isEmpty();
      assertThat(exchanges(api.read("failed"))).containsExactly("q>");

      age(server, 30, () -> exchanges(api.read("failed")).equals(List.of(">")));
      assertThat(texts(api.read("chat"))).containsExactly(IMPORTED);

      age(server, 30, () -> !stores.holds(IMPORTED));
      JsonNode expired = api.read("chat");
      assertThat(expired.path("transcriptExpired").asBoolean()).isTrue();
      assertThat(expired.at("/usage/inputTokens").asInt()).isEqualTo(7);
      assertThat(api.listed("failed=true")).containsExactly("failed");
      assertThat(api.listed("q=q")).isEmpty();
      assertThat(api.listed("q=" + Api.escape(IMPORTED))).isEmpty();
      JsonNode figures = api.get("/analytics").ok().path("total");
      assertThat(
              Stream.of(
                      "/turns",
                      "/expiredTurns",
                      "/failedTurns",
                      "/unreadTurns",
                      "/usage/inputTokens",
                      "/latencyMs/p50")
                  .map(field -> figures.at(field).asInt()))
          .containsExactly(2, 2, 1, 0, 7, 1000);
      assertThat(api.get("/stats").ok()).isEqualTo(stats);
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
      if (!cluster) {
        server.rebuildReadModel();
        assertThat(List.of(server.admin().read("chat"), server.admin().get("/stats").ok()))
            .containsExactly(expired, stats);
      }

      server.admin().importMessages("chat", user("new")).ok();
      assertThat(texts(server.admin().read("chat"))).containsExactly("new");
      assertThat(
              server
                  .admin()
                  .post("/erasures", "{\"userId\":\"%s\"}".formatted(CUSTOMER))
                  .ok()
                  .path("erased"))
          .hasSize(1);
    }
  }

  @Test
  void nothingExpiresWithoutAPolicyAndAnImportKeepsItsMetadataYoung() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      Api unlimited = server.newWorkspace();
      unlimited.send(aTurn("chat", "q", "a"));
      api.call("PUT", "/retention", "{\"transcriptDays\":10}".getBytes(UTF_8)).ok();
      String path =
          "/conversations/"
              + api.importWith("chat", Map.of("metadata", Map.of("a", 1)), user("first"))
                  .ok()
                  .path("id")
                  .asString();
      server.advance(Duration.ofDays(6));
      api.importMessages("chat", user("second")).ok();

      age(server, 6, () -> api.get(path + "?version=2").ok().path("transcriptExpired").asBoolean());

      assertThat(texts(api.read("chat"))).containsExactly("second");
      assertThat(api.listed("metadata.a=1")).containsExactly("chat");
      assertThat(exchanges(unlimited.read("chat"))).containsExactly("q>a");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"traceDays":0}                                      | traceDays must be an integer from 1
      {"traceDays":1.5}                                    | traceDays must be an integer
      {"tracedays":3}                                      | not "tracedays"
      {"attributes":{"names":["session.id"],"days":1}}     | where a span belongs
      {"keepLonger":{"days":9,"failed":true}}              | needs traceDays
      """)
  void aDoubtfulPolicyIsRefused(String body, String cause) {
    assertThat(
            TestServer.shared()
                .newWorkspace()
                .call("PUT", "/retention", body.getBytes(UTF_8))
                .refusal())
        .startsWith("400")
        .contains(cause);
  }

  @Test
  void setAsideSpansExpireFromTheirArrivalWhateverIsRetried() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, Map.of(), server);
      TestSpan root = aTurn("chat", "q", "a");
      api.send(root);
      // With a damaged payload the trace can take no more spans, and still it must expire.
      server.execute("UPDATE payload SET data = x'ff' WHERE kind = 'SPANS'");
      api.send(root.tool("late").with("note", WORDS).with("customer_id", CUSTOMER));
      server.advance(Duration.ofDays(4));
      api.call("POST", "/set-aside/retry").ok();
      api.get("/stats").ok();
      assertThat(api.get("/set-aside").ok().path("total").asInt()).isEqualTo(1);

      api.call(
              "PUT",
              "/retention",
              "{\"traceDays\":5,\"attributes\":{\"names\":[\"customer_id\"],\"days\":3}}"
                  .getBytes(UTF_8))
          .ok();

      age(server, 0, () -> !stores.holds(CUSTOMER));
      assertThat(stores.holds(WORDS)).isTrue();
      age(server, 2, () -> !stores.holds(WORDS));
      assertThat(api.get("/set-aside").ok().path("total").asInt()).isZero();
      assertThat(exchanges(api.read("chat"))).doesNotContain("q>a");
    }
  }

  @Test
  @SuppressWarnings("try") // The log only runs the hook.
  void setAsideSpansExpireAlsoWhileTracesKeepFallingDue() {
    try (TestServer server = new TestServer(folder);
        SqlLog log =
            new SqlLog(
                statement -> {
                  if (statement.contains("stage = ? AND received_at <= ?")) {
                    server.advance(Duration.ofSeconds(20));
                  }
                })) {
      Api api = server.admin();
      api.send(Stream.generate(() -> aTurn("chat", "q", "a")).limit(30).toArray(TestSpan[]::new));
      // One is due, and another every ten seconds.
      server.execute(
          "UPDATE trace_part SET received_at = received_at - 86400000 + (payload_id - 2) * 10000");
      server.execute(
          "INSERT INTO inbox (workspace, key_id, actor, received_at, size, failure, failed_at, data) VALUES ('default', 'k', 'k', 0, 1, 'test', 0, x'ff')");

      api.call("PUT", "/retention", "{\"traceDays\":1}".getBytes(UTF_8)).ok();

      age(server, 0, () -> server.sql().sql("SELECT 1 FROM inbox").query().listOfRows().isEmpty());
      assertThat(exchanges(api.read("chat"))).contains("q>a");
    }
  }

  @Test
  void aTraceIsAsOldAsItsHeldSpansAndNoLongerFullOnceExpired() {
    try (TestServer server = new TestServer(folder)) {
      Api api = server.admin();
      TestSpan root = aTurn("chat", "q", "a");
      api.send(root.tool("held"));
      server.advance(Duration.ofDays(4));
      api.send(root);
      server.execute("INSERT INTO full_trace VALUES ('default', ?)", root.traceId());
      api.call("PUT", "/retention", "{\"traceDays\":5}".getBytes(UTF_8)).ok();
      assertThat(api.send(root.tool("late")).has("partialSuccess")).isTrue();

      age(
          server,
          2,
          () -> server.sql().sql("SELECT 1 FROM full_trace").query().listOfRows().isEmpty());

      assertThat(exchanges(api.read("chat"))).containsExactly(">");
    }
  }

  @Test
  void storedTotalsKeepLoading() {
    String stored =
        """
        {"spans":2,"turns":[{"startedAt":"2026-12-30T09:00:00Z","endedAt":"2026-12-30T09:00:01Z","failed":true,\
        "usage":{"inputTokens":7,"outputTokens":3,"cachedTokens":2,"reasoningTokens":1,"cost":0.5},\
        "link":{"awaits":["a"],"continues":["b"]}}]}""";

    assertThat(Json.OWN.writeValueAsString(Json.OWN.readValue(stored, TraceTotals.class)))
        .isEqualTo(stored.replace("\"reasoning", "\"cacheWriteTokens\":0,\"reasoning"));
  }

  private static void age(TestServer server, int days, Callable<Boolean> until) {
    server.advance(Duration.ofDays(days));
    await().atMost(Duration.ofMinutes(1)).until(until);
  }
}
