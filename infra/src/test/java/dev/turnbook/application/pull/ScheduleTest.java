package dev.turnbook.application.pull;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.stepNames;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.jobs.JobRunner;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** The pulls after an import. */
class ScheduleTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path folder) {
    server = new TestServer(folder, Connected.LOOPBACK);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("dev.turnbook.application.pull.ProvidersTest#providers")
  void anImportIsReadTwiceAndANewOneAgain(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      c.addTurn("chat", "one", "a");
      c.addTurn("never imported", "not", "read");
      c.importChat("chat");
      c.pass(Duration.ofSeconds(20));
      assertThat(c.provider.calls).isEmpty();

      c.pass(MINUTE);
      assertThat(c.turns("chat")).containsExactly("one>a");
      long version = c.api().read("chat").path("version").asLong();

      c.addTurn("chat", "late", "b");
      c.pass(Duration.ofMinutes(16));
      assertThat(c.turns("chat")).containsExactly("one>a", "late>b");
      assertThat(c.api().read("chat").path("version").asLong())
          .as("one event, for the new trace")
          .isEqualTo(version + 1);
      assertThat(c.pullsOwed()).isZero();

      c.provider.dropTools();
      c.importChat("chat");
      c.pass(MINUTE);
      JsonNode changed = c.api().read("chat");
      assertThat(changed.path("turns"))
          .hasSize(2)
          .allSatisfy(turn -> assertThat(stepNames(turn)).hasSize(1));
      assertThat(texts(changed)).containsExactly("imported");
      assertThat(c.api().listed("")).containsExactly("chat");
    }
  }

  @Test
  void theWindowOpensThirtyDaysBeforeTheChatStarted() {
    try (Connected c = new Connected(server, new FakeLangSmith(200))) {
      Instant start = c.now().minus(Duration.ofDays(100));
      c.provider.addTurn("chat", start.minus(Duration.ofDays(31)), "too", "old");
      c.provider.addTurn("chat", start.minus(Duration.ofDays(29)), "one", "a");
      c.api().importWith("chat", Map.of("startedAt", start.toString()), user("imported")).ok();

      c.pass(MINUTE);

      assertThat(c.turns("chat")).containsExactly("one>a");
    }
  }

  @Test
  void anUpgradeOfLangfuseChangesNothing() {
    FakeLangfuse langfuse = new FakeLangfuse(404);
    try (Connected c = new Connected(server, langfuse)) {
      c.addTurn("chat", "one", "a");
      c.importChat("chat");
      c.pass(MINUTE);
      JsonNode before = c.api().read("chat");

      langfuse.v2Status = 200;
      c.pass(Duration.ofMinutes(16));

      assertThat(exchanges(before)).containsExactly("one>a");
      assertThat(c.api().read("chat")).isEqualTo(before);
      assertThat(c.lastError()).isNull();
    }
  }

  @Test
  void importsInQuickSuccessionDoNotPutTheReadOff() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.addTurn("chat", "one", "a");
      for (int i = 0; i < 2; i++) {
        c.importChat("chat");
        c.pass(Duration.ofSeconds(40));
      }

      assertThat(c.turns("chat")).containsExactly("one>a");
    }
  }

  @Test
  void chatsThatAreErasedOrHaveTracesByOtlpAreNotRead() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.api().call("DELETE", "/conversations/" + c.importChat("erased")).ok();
      assertThat(c.pullsOwed()).isZero();
      c.importChat("sent");
      c.api().send(aTurn("sent", "q", "a"));

      c.pass(Duration.ofMinutes(17));

      assertThat(c.provider.calls).isEmpty();
      assertThat(c.pullsOwed()).isZero();
    }
  }

  @Test
  void aLongRateLimitHoldsBackTheWholeConnection() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.addTurn("first", "one", "a");
      c.provider.interference = call -> FakeProvider.Answer.status(429, "Retry-After", "3600");
      c.importChat("first");
      c.importChat("second");

      c.pass(MINUTE);
      c.pass(Duration.ofMinutes(50));
      assertThat(c.provider.calls).hasSize(1);
      assertThat(c.lastError()).contains("rate limit");

      c.provider.interference = call -> null;
      c.pass(Duration.ofMinutes(10));
      assertThat(c.turns("first")).containsExactly("one>a");
    }
  }

  @Test
  void pausesGrowUntilTheReadIsGivenUp() {
    try (Connected c = new Connected(server, new FakeLangfuse(200))) {
      c.provider.interference = call -> FakeProvider.Answer.status(503);
      c.importChat("chat");
      for (int i = 0; i < 3; i++) {
        c.pass(MINUTE);
      }
      assertThat(c.provider.calls).hasSize(2);

      for (int i = 0; i < 20; i++) {
        c.pass(Duration.ofHours(6));
      }
      assertThat(c.provider.calls).hasSize(20);
      assertThat(c.pullsOwed()).isZero();
      assertThat(c.lastError()).contains("503");
    }
  }

  @Test
  void aReadThatHangsStallsNoOtherAndIsTakenUpAfterARestart() {
    try (Connected slow = new Connected(server, new FakeLangSmith(200));
        Connected c = new Connected(server, new FakeLangfuse(200))) {
      slow.provider.hang();
      slow.addTurn("chat", "slow", "a");
      slow.importChat("chat");
      c.pass(MINUTE);
      await().until(() -> !slow.provider.calls.isEmpty());
      c.addTurn("chat", "one", "a");
      c.importChat("chat");
      c.pass(MINUTE);
      assertThat(c.turns("chat")).containsExactly("one>a");
      c.provider.interference = call -> FakeProvider.Answer.status(401);
      c.addTurn("refused", "two", "b");
      c.importChat("refused");
      c.pass(MINUTE);
      assertThat(c.lastError()).contains("refuses the credentials");

      server.close();
      slow.provider.interference = call -> null;
      c.provider.interference = call -> null;
      server.start();
      c.pass(MINUTE);
      slow.pass(Duration.ZERO);

      assertThat(slow.turns("chat")).containsExactly("slow>a");
      assertThat(c.turns("refused")).containsExactly("two>b");
      assertThat(c.lastError()).isNull();
    }
  }

  @Test
  void twoNodesReadEachChatOnce(@TempDir Path one, @TempDir Path two) {
    Map<String, String> settings =
        Stores.with(Stores.cluster(), OutboundHosts.SETTING, "127.0.0.1");
    try (TestServer first = new TestServer(one, settings);
        TestServer second = new TestServer(two, settings);
        Connected c = new Connected(first, new FakeLangfuse(200))) {
      List<String> chats = IntStream.range(0, 8).mapToObj(n -> "chat-" + n).toList();
      for (String chat : chats) {
        c.addTurn(chat, chat, "a");
        c.importChat(chat);
        c.importChat(chat);
      }

      second.advance(MINUTE);
      second.component(JobRunner.class).startDueJobs();
      c.pass(MINUTE);

      assertThat(chats).allSatisfy(chat -> assertThat(c.turns(chat)).containsExactly(chat + ">a"));
      assertThat(c.provider.calls)
          .filteredOn(call -> call.query().containsKey("filter"))
          .hasSize(chats.size());
      c.api()
          .call("DELETE", "/conversations/" + c.lookUp("chat-0").ok().path("id").asString())
          .ok();
      c.provider.interference = call -> FakeProvider.Answer.status(429, "Retry-After", "100");
      c.pass(Duration.ofMinutes(16));
      assertThat(c.pullsOwed()).isEqualTo(7);
      c.provider.interference = call -> null;
      c.pass(Duration.ofMinutes(2));
      assertThat(c.pullsOwed()).isZero();
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("dev.turnbook.application.pull.ProvidersTest#providers")
  void aReadThatIsCutShortGoesOnWhereItWas(Supplier<FakeProvider> provider) {
    try (Connected c = new Connected(server, provider.get())) {
      IntStream.range(0, 41).forEach(n -> c.addTurn("chat", "question " + n, "a"));
      c.provider.pageRows = 50;
      Set<String> inThisWindow = ConcurrentHashMap.newKeySet();
      c.provider.interference =
          call -> {
            String request = call.path() + call.query() + call.body();
            c.provider.rows.stream()
                .map(row -> row.path("traceId").asString(row.path("trace_id").asString("")))
                .filter(id -> !id.isEmpty() && request.contains(id))
                .forEach(inThisWindow::add);
            return inThisWindow.size() > 20
                ? FakeProvider.Answer.status(429, "Retry-After", "100")
                : null;
          };
      c.importChat("chat");
      for (int window = 1; window <= 3; window++) {
        inThisWindow.clear();
        c.pass(Duration.ofMinutes(2));
        assertThat(c.turns("chat")).hasSize(Math.min(20 * window, 41));
      }
      assertThat(c.lastError()).isNull();

      // The late read fetches every trace again.
      c.provider.interference = call -> null;
      c.provider.dropTools();
      c.pass(Duration.ofMinutes(12));
      assertThat(c.api().read("chat").path("turns"))
          .hasSize(41)
          .allSatisfy(turn -> assertThat(stepNames(turn)).hasSize(1));
      assertThat(c.pullsOwed()).isZero();
    }
  }

  @Test
  void aPatternThatMasksLongNumbersKeepsNoChangedTraceOut() {
    try (Connected c = new Connected(server, new FakeLangSmith(200))) {
      c.api()
          .call(
              "PUT",
              "/masking",
              "{\"patterns\": [{\"name\": \"account\", \"regex\": \"[0-9]{8,}\"}]}".getBytes(UTF_8))
          .ok();
      c.addTurn("chat", "pay 12345678", "a");
      c.importChat("chat");
      c.pass(MINUTE);
      c.provider.dropTools();
      c.pass(Duration.ofMinutes(16));

      JsonNode chat = c.api().read("chat");
      assertThat(exchanges(chat)).singleElement().asString().startsWith("pay [account:");
      assertThat(stepNames(chat.at("/turns/0"))).hasSize(1);
    }
  }
}
