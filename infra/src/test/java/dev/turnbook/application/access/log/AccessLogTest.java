package dev.turnbook.application.access.log;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Contract;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import dev.turnbook.shared.identity.Disclosure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AccessLogTest {
  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();

  @Test
  void itSaysWhoReadWhatAndHoldsNothingThatWasTyped() {
    TestSpan root = aTurn("secret-chat", "secret words", "a");
    api.send(root);
    api.call("PUT", "/tests/secret-test").ok();
    String id =
        api.importWith("secret-chat", Map.of("metadata", Map.of("plan", "secret-plan")), user("q"))
            .ok()
            .path("id")
            .asString();
    Api reader =
        api.withKey(
            api.post("/keys", "{\"name\":\"support\",\"scopes\":[\"read\"]}")
                .ok()
                .path("key")
                .asString());
    for (String path :
        List.of(
            "/traces/" + root.traceId(),
            "/conversations",
            "/conversations?metadata.plan=secret-plan",
            "/conversations/" + id,
            "/conversations/secret-chat",
            "/tests",
            "/tests/secret-test",
            "/stats")) {
      reader.get(path);
    }

    assertThat(api.accesses("actor=support&conversationId=" + id))
        .containsExactlyInAnyOrder(
            "read GET /conversations/{id} 200",
            "search GET /conversations 200",
            "list GET /conversations 200",
            "read GET /traces/{traceId} 200");
    assertThat(api.accesses("value=Secret-Plan")).containsExactly("search GET /conversations 200");
    assertThat(api.accesses("value=secret-chat"))
        .containsExactly("read GET /conversations/{id} 404");
    assertThat(api.accesses("value=secret-test"))
        .containsExactly("read GET /tests/{id} 200", "list GET /tests 200");
    assertThat(api.accesses("")).hasSize(7);
    for (String query :
        List.of(
            "actor=admin",
            "value=other",
            "to=2020-01-01T00:00:00Z",
            "from=2999-01-01T00:00:00+01:00")) {
      assertThat(api.accesses(query)).as(query).isEmpty();
    }
    String cursor = api.call("GET", "/audit/access?limit=3").ok().path("nextCursor").asString();
    assertThat(api.accesses("cursor=" + cursor)).isEqualTo(api.accesses("").subList(3, 7));
    assertThat(
            server
                .sql()
                .sql("SELECT * FROM access_entry WHERE actor = 'support'")
                .query()
                .listOfRows()
                .toString())
        .contains("metadata.plan", root.traceId())
        .doesNotContain("secret");
  }

  @Test
  void everyRouteOfTheReadScopeIsLoggedUnlessItServesOnlyCountsOrLogsByTool() {
    List<Contract.Operation> reads =
        Contract.operations().stream()
            .filter(operation -> "read".equals(operation.scope()))
            .toList();
    reads.forEach(
        read -> api.call(read.method(), read.path().replaceAll("\\{\\w+}", "1".repeat(32))));

    assertThat(api.call("GET", "/audit/access").ok().findValuesAsString("route"))
        .containsExactlyInAnyOrderElementsOf(
            reads.stream()
                .map(read -> read.method() + ' ' + read.path())
                .filter(
                    route ->
                        !Set.of(
                                "GET /stats",
                                "GET /metrics",
                                "GET /audit/verify",
                                "GET /labels",
                                "GET /model-connections",
                                "GET /suites",
                                "GET /suites/{id}",
                                "GET /suites/{id}/runs",
                                "GET /runs/{id}",
                                "GET /runs/{a}/compare/{b}",
                                "GET /personas",
                                "POST /mcp")
                            .contains(route))
                .toList());
  }

  @Test
  void aRefusedKeyIsLoggedOnceAMinute() {
    JsonNode made = api.post("/keys", "{\"name\":\"sender\",\"scopes\":[\"ingest\"]}").ok();
    Api sender = api.withKey(made.path("key").asString());
    sender.get("/conversations");
    api.call("DELETE", "/keys/" + made.path("id").asString()).ok();
    IntStream.range(0, 3).forEach(i -> sender.post("/v1/traces", "{}"));
    api.withKey("never-a-key").get("/tests");

    assertThat(api.accesses("actor=sender"))
        .containsExactly("refused POST /v1/traces 401", "refused GET /conversations 403");
    assertThat(server.admin().accesses("")).contains("refused GET /tests 401");
  }

  @Test
  void aCrashLosesNoEntryOfAnAnsweredRead(@TempDir Path folder, @TempDir Path crashed)
      throws IOException {
    try (TestServer own = new TestServer(folder)) {
      own.stop("accessLogging");
      own.admin().get("/conversations").ok();
      Files.copy(folder.resolve("access-journal"), crashed.resolve("access-journal"));
    }
    Files.writeString(
        crashed.resolve("access-journal"), "\n{\"workspace\":\"cut", StandardOpenOption.APPEND);

    for (Path each : List.of(crashed, crashed, folder)) {
      try (TestServer restarted = new TestServer(each)) {
        assertThat(restarted.admin().accesses("")).containsExactly("list GET /conversations 200");
      }
    }
  }

  @Test
  void badFiltersAreRefused() {
    for (String query : List.of("conversationId=%25", "actor=%00", "from=yesterday", "cursor=x")) {
      assertThat(api.call("GET", "/audit/access?" + query).refusal())
          .startsWith("400 " + query.substring(0, query.indexOf('=')));
    }
  }

  @Test
  void whileItCannotBeWrittenReadsAreRefusedAndNothingIsLost(@TempDir Path folder) {
    try (TestServer own = new TestServer(folder)) {
      own.stop("accessLogging");
      own.execute("ALTER TABLE access_entry RENAME TO away");
      own.admin().get("/conversations").ok();
      assertThat(own.admin().call("GET", "/audit/access").status()).isGreaterThanOrEqualTo(500);
      Disclosure large = new Disclosure();
      IntStream.range(0, 450_000).forEach(i -> large.conversation(Integer.toString(i)));
      own.component(AccessLog.class)
          .add(
              new AccessLog.Read(
                  new Caller("other", new Actor("k", "k")),
                  "export",
                  "GET /export",
                  200,
                  null,
                  large));

      assertThat(own.admin().get("/conversations").refusal()).startsWith("503 The access log");

      own.execute("ALTER TABLE away RENAME TO access_entry");
      assertThat(own.admin().accesses("")).containsExactly("list GET /conversations 200");
      own.admin().get("/conversations").ok();
    }
  }
}
