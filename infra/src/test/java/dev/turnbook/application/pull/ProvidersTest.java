package dev.turnbook.application.pull;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.stepNames;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.api.mcp.Assistant;
import dev.turnbook.command.provider.integration.Integration;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.pull.Puller;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Reading each version of each provider, through lookups. */
class ProvidersTest {
  private static final String AWKWARD_CHAT = "a \"chat\" \\ & = ), é+%";
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new TestServer(folder, Connected.LOOPBACK);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  static Stream<Supplier<FakeProvider>> providers() {
    return Stream.of(
        () -> new FakeLangfuse(200),
        () -> new FakeLangfuse(501),
        () -> new FakeLangSmith(200),
        () -> new FakeLangSmith(405));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("providers")
  void aLookupReadsEveryPageOfWholeTracesAndOnlyOnce(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      Instant first = c.now().minus(Duration.ofDays(29));
      c.provider.addTurn(AWKWARD_CHAT, first.minus(Duration.ofDays(2)), "too", "old");
      c.provider.addTurn(AWKWARD_CHAT, first, "one", "a");
      c.addTurn(AWKWARD_CHAT, "two", "b");
      c.addTurn(AWKWARD_CHAT, "three", "c");
      c.addTurn("other", "not", "ours");

      JsonNode found = c.lookUp(AWKWARD_CHAT).ok();

      assertThat(exchanges(found)).containsExactly("one>a", "two>b", "three>c");
      JsonNode turn = found.at("/turns/0");
      assertThat(Instant.parse(turn.path("startedAt").asString())).isEqualTo(first);
      assertThat(stepNames(turn)).hasSize(2).startsWith("check_order");
      assertThat(turn.at("/steps/0/input") + " " + turn.at("/steps/0/output"))
          .isEqualTo("{\"order\":1} {\"eta\":\"Friday\"}");
      assertThat(turn.at("/steps/1/model").asString()).isEqualTo("demo-model");
      assertThat(turn.path("usage").toString())
          .isEqualTo(
              "{\"inputTokens\":100,\"outputTokens\":10,\"cachedTokens\":20,\"cacheWriteTokens\":0,\"reasoningTokens\":0,\"cost\":0.001,\"unpricedCalls\":0}");
      assertThat(turn.path("flags")).isEmpty();
      c.provider.calls.clear();
      assertThat(c.lookUp(AWKWARD_CHAT).ok()).isEqualTo(found);
      assertThat(c.provider.calls).isEmpty();
      assertThat(c.lookUp("unknown").status()).isEqualTo(404);
      assertThat(c.api().listed("")).containsExactly(AWKWARD_CHAT);
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("providers")
  void rowsOfAnotherChatAreDropped(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      c.provider.ignoresFilters = true;
      c.addTurn("other", "not", "ours");
      c.addTurn("chat", "one", "a");

      assertThat(exchanges(c.lookUp("chat").ok())).containsExactly("one>a");
      assertThat(List.of(c.api().stat("conversations"), c.api().stat("spans")))
          .containsExactly(1L, 3L);
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("providers")
  void aShortRateLimitIsWaitedOut(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      c.addTurn("chat", "one", "a");
      c.provider.interference =
          call ->
              c.provider.calls.size() % 2 == 1
                  ? FakeProvider.Answer.status(429, "Retry-After", "0")
                  : null;

      assertThat(exchanges(c.lookUp("chat").ok())).containsExactly("one>a");
      assertThat(c.lastError()).isNull();
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("providers")
  void aFailureIsNeverReportedAsNotFound(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      assertThat(c.test().path("ok").asBoolean()).isTrue();
      c.provider.interference = call -> FakeProvider.Answer.status(401);
      assertThat(c.test().path("detail").asString()).contains("refuses the credentials");
      assertThat(c.lookUp("chat").refusal()).startsWith("503").contains("refuses the credentials");

      c.provider.interference = call -> FakeProvider.Answer.ok(Map.of("status", "up"));
      assertThat(c.test().path("ok").asBoolean()).isFalse();
      assertThat(c.lookUp("chat").refusal()).startsWith("503").contains("no list of rows");

      c.importChat("chat");
      assertThat(texts(c.lookUp("chat").ok())).containsExactly("imported");
      assertThat(c.lastError()).contains("no list of rows");
    }
  }

  static Stream<Supplier<FakeProvider>> providersThatTakeBatches() {
    return Stream.of(
        () -> new FakeLangfuse(200), () -> new FakeLangSmith(200), () -> new FakeLangSmith(405));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("providersThatTakeBatches")
  void aLongChatTakesFewRequests(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      c.provider.pageRows = 100;
      IntStream.range(0, 40).forEach(n -> c.addTurn("chat", "question " + n, "a"));

      assertThat(exchanges(c.lookUp("chat").ok())).hasSize(40);
      assertThat(c.provider.calls).hasSizeLessThan(8);
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("providersThatTakeBatches")
  void aServerThatRefusesBatchesIsAskedForEachTrace(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      c.addTurn("chat", "one", "a");
      c.addTurn("chat", "two", "b");
      c.provider.interference =
          call ->
              (call.query() + " " + call.body()).matches(".*(any of|in\\(trace_id).*")
                  ? FakeProvider.Answer.status(400)
                  : null;

      assertThat(exchanges(c.lookUp("chat").ok())).containsExactly("one>a", "two>b");
    }
  }

  @Test
  void langSmithIsAskedForRecentTracesWithinAWeek() {
    try (Connected c = new Connected(server, new FakeLangSmith(405))) {
      c.addTurn("chat", "one", "a");
      c.lookUp("chat").ok();

      JsonNode last = c.provider.calls.get(c.provider.calls.size() - 1).body();
      assertThat(Instant.parse(last.path("start_time").asString()))
          .isAfter(c.now().minus(Duration.ofDays(7)));
    }
  }

  @Test
  void aLangfuseInTheMiddleOfItsMigrationIsReadByTheOlderRoute() {
    FakeLangfuse langfuse = new FakeLangfuse(200);
    langfuse.writesLegacy = true;
    try (Connected c = new Connected(server, langfuse)) {
      c.addTurn("chat", "one", "a");

      assertThat(exchanges(c.lookUp("chat").ok())).containsExactly("one>a");
      c.provider.interference =
          call -> call.path().endsWith("/traces") ? FakeProvider.Answer.status(500) : null;
      assertThat(c.lookUp("unknown").status()).isEqualTo(503);
    }
  }

  @Test
  void anAssistantFindsAChatThatOnlyAConnectionHas() {
    try (Connected c = new Connected(server, new FakeLangfuse(200));
        Assistant assistant = new Assistant(c.api())) {
      c.addTurn("chat", "Where is it?", "On its way.");
      assertThat(assistant.call("find_conversation", "externalId", "chat").get("items").toString())
          .contains("Where is it?", "On its way.");
    }
  }

  @Test
  void aCursorThatNeverEndsIsGivenUp() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.provider.interference =
          call ->
              FakeProvider.Answer.ok(
                  Map.of(
                      "data",
                      List.of(),
                      "meta",
                      Map.of("cursor", "c" + c.provider.calls.size() % 2)));
      assertThat(c.lookUp("chat").refusal()).contains("leads back to an earlier page");
      assertThat(c.provider.calls).hasSize(3);

      c.provider.interference =
          call ->
              FakeProvider.Answer.ok(
                  Map.of(
                      "data", List.of(), "meta", Map.of("cursor", "c" + c.provider.calls.size())));
      assertThat(read(c, PullJob.MAX_TIME)).contains("limit of 500 pages");
    }
  }

  @Test
  void aProviderThatHangsIsGivenUp() {
    try (Connected c = new Connected(server, new FakeLangSmith(200))) {
      c.provider.hang();

      assertThat(read(c, Duration.ofMillis(200))).contains("did not finish");
    }
  }

  private static String read(Connected c, Duration time) {
    Integration connection = server.component(Integrations.class).find(c.id).orElseThrow();
    Assertions.assertDoesNotThrow(
        () -> server.component(Puller.class).pull(connection, "chat", c.now(), time));
    return c.lastError();
  }

  @Test
  void pagesThatAreTooLargeShrink() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.addTurn("chat", "one", "a");
      c.provider.interference =
          call -> call.query().get("limit").equals("1") ? null : FakeProvider.Answer.status(422);

      assertThat(exchanges(c.lookUp("chat").ok())).containsExactly("one>a");
    }
  }

  @Test
  void projectsAreListedWhenTheirFirstRouteIsGone() {
    try (Connected c = new Connected(server, new FakeLangSmith(200))) {
      c.addTurn("chat", "one", "a");
      c.provider.interference =
          call -> call.path().startsWith("/api/v1") ? FakeProvider.Answer.status(404) : null;

      assertThat(exchanges(c.lookUp("chat").ok())).containsExactly("one>a");
    }
  }

  @Test
  void aLookupThatIsCutShortSaysSoAndIsFinishedLater() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.addTurn("chat", "one", "a");
      IntStream.range(0, 20).forEach(n -> c.addTurn("chat", "later " + n, "b"));
      String oldest = c.provider.rows.get(0).path("traceId").asString();
      c.provider.interference =
          call ->
              oldest.equals(call.query().get("traceId")) ? FakeProvider.Answer.status(500) : null;
      assertThat(c.lookUp("chat").refusal()).startsWith("503").contains("Only some", "500");

      c.provider.interference = call -> null;
      c.pass(Duration.ofMinutes(1));

      assertThat(c.turns("chat")).hasSize(21).startsWith("one>a");
    }
  }

  @Test
  void aTraceWithTwoNamesStaysWithItsFirstChatAndWithItsErasure() {
    try (Connected c = new Connected(server, new FakeLangSmith(200))) {
      c.addTurn("thread", "one", "a");
      c.provider.rows.get(0).withObjectProperty("metadata").put("session_id", "visit");
      String id = c.lookUp("thread").ok().path("id").asString();

      assertThat(c.lookUp("visit").status()).isEqualTo(404);
      assertThat(c.turns("thread")).containsExactly("one>a");

      c.api().call("DELETE", "/conversations/" + id).ok();
      assertThat(c.lookUp("visit").status()).isEqualTo(404);
      c.provider.calls.clear();
      assertThat(c.lookUp("thread").status()).isEqualTo(410);
      assertThat(c.provider.calls).isEmpty();
    }
  }

  @Test
  void aLookupNeedsNoConnectionAndChecksItsBody() {
    Api api = server.newWorkspace();
    api.send(aTurn("42", "q", "a"));

    assertThat(exchanges(api.post("/conversations/lookup", "{\"externalId\": 42}").ok()))
        .containsExactly("q>a");
    assertThat(api.post("/conversations/lookup", "{\"externalId\": \"43\"}").status())
        .isEqualTo(404);
    assertThat(api.post("/conversations/lookup", "{\"externalId\": \" \"}").refusal())
        .isEqualTo("400 externalId must not be empty");
  }
}
