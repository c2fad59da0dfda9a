package dev.turnbook.command.provider.voice;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import jakarta.websocket.CloseReason;
import jakarta.websocket.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Backfill and monitoring, through the command line. */
class ElevenLabsTest {
  private static final String LIVE = "Is my bike red?>Yes";
  private static FakeElevenLabs provider;
  private static TestServer server;

  private final Random random = new Random(1);
  private final Api api = server.newWorkspace();
  private final String id = connect(api, FakeElevenLabs.KEY);

  @BeforeAll
  static void start(@TempDir Path folder) {
    provider = new FakeElevenLabs();
    server = new TestServer(folder, Map.of("TURNBOOK_OUTBOUND_HOSTS", provider.host()));
  }

  @AfterAll
  static void stop() {
    server.close();
    provider.close();
  }

  @BeforeEach
  void reset() {
    provider.calls.clear();
    provider.requests.clear();
    provider.sockets.clear();
    provider.loops = false;
    provider.moreFields = "";
  }

  @Test
  void aRangeIsPagedThroughRateLimitsAndTwiceDoublesNothing() {
    List.of("a", "b", "c", "d").forEach(call -> provider.calls.put(call, "done"));
    provider.calls.put("e", "processing");
    provider.refusals.addAll(List.of(429, 429));

    assertThat(backfillTheDay())
        .endsWith("exit 0")
        .contains(
            "Stored 4 calls; 1 unfinished, 0 failed", "e: ElevenLabs has not finished", "so far");
    JsonNode first = api.read("a");
    provider.calls.put("e", "done");
    assertThat(backfillTheDay()).contains("Stored 5 calls");

    assertThat(Chats.exchanges(first)).isEqualTo(Samples.EXCHANGES);
    assertThat(api.read("a")).isEqualTo(first);
    assertThat(api.listed("")).containsExactlyInAnyOrder("a", "b", "c", "d", "e");
    assertThat(provider.requests).contains("/v1/convai/conversations/a?format=opentelemetry");
    assertThat(run(api, "backfill", "--from", "2026-01-01", "--to", "2026-12-30"))
        .contains("Stored 0 calls");
  }

  @Test
  void aBackfillMakesACutExportWholeAndNoExportCutsItAgain() {
    String whole = "ready".repeat(1000);
    provider.calls.put("a", "done");
    provider.moreFields =
        """
        "analysis":{"evaluation_criteria_results":{"polite":{"result":"success"}}},
        "transcript":[{"role":"user","message":"Is my bike ready?"},
         {"role":"agent","tool_calls":[{"request_id":"r","tool_name":"repair_status"}],
          "tool_results":[{"request_id":"r","result_value":"%s"}]},
         {"role":"agent","message":"Yes, it is.",
          "conversation_turn_metrics":{"metrics":{"convai_tts_service_ttfb":{"elapsed_time":0.2}}}}],"""
            .formatted(whole);
    Samples.deliver(api, id, "secret", 0, Samples.exportWebhook("a", random)).ok();
    api.read("a");

    assertThat(run(api, "backfill", "--call", "a")).endsWith("exit 0");
    JsonNode call = api.read("a");
    Samples.deliver(api, id, "secret", 0, Samples.exportWebhook("a", random)).ok();

    assertThat(call.at("/turns/0/steps/1/output").asString()).isEqualTo(whole);
    assertThat(call.at("/turns/0/steps/2/durationMs").asInt()).isEqualTo(200);
    assertThat(call.path("scores").findValuesAsString("name")).containsExactly("polite");
    assertThat(api.read("a")).isEqualTo(call);
  }

  @Test
  void aBadProviderNeitherStallsNorPollutes() {
    provider.calls.put("swapped", "done");
    provider.calls.put("a", "done");
    provider.loops = true;

    assertThat(backfillTheDay())
        .endsWith("exit 1")
        .contains("swapped: The provider answered with another", "circles", "Stored 1 call;");
    assertThat(run(api, "backfill", "--call", "gone")).endsWith("exit 1").contains("no such call");
    assertThat(run(api, "backfill", "--call", "../a"))
        .endsWith("exit 1")
        .contains("conversationId must be");
    assertThat(api.listed("")).containsExactly("a");
  }

  @Test
  void aRefusedKeyShowsOnTheIntegration() {
    Api other = server.newWorkspace();
    String wrong = connect(other, "wrong");

    assertThat(run(other, "backfill", "--call", "a")).endsWith("exit 1").contains("401");
    assertThat(run(other, "monitor", "a")).endsWith("exit 1").contains("401 to monitoring");
    assertThat(other.call("GET", "/integrations/" + wrong).ok().path("lastError").asString())
        .contains("401");
    assertThat(other.post("/integrations/" + wrong + "/test", "").ok().path("ok").asBoolean())
        .isFalse();
    assertThat(api.post("/integrations/" + id + "/test", "").ok().path("ok").asBoolean()).isTrue();
    assertThat(run(other, "backfill", "--integration", id, "--call", "a")).contains("404");
  }

  @Test
  void aGoodKeyDoesNotHideRefusedWebhooks() {
    Samples.deliver(api, id, "wrong", 0, Samples.transcriptWebhook("a"));

    JsonNode result = api.post("/integrations/" + id + "/test", "").ok();
    assertThat(result.path("ok").asBoolean()).isFalse();
    assertThat(result.path("detail").asString()).contains("was refused", "accepts the key");
  }

  @Test
  void redirectsAreNotFollowed() {
    provider.refusals.addAll(List.of(302, 302));

    assertThat(List.of(run(api, "backfill", "--call", "a"), run(api, "monitor", "a")))
        .allMatch(output -> output.contains("redirects are not followed"));
    assertThat(provider.requests).hasSize(2);
  }

  @Test
  void aHostThatIsNoLongerListedGetsNoConnection(@TempDir Path folder) {
    String key;
    try (TestServer listing =
        new TestServer(folder, Map.of("TURNBOOK_OUTBOUND_HOSTS", provider.host()))) {
      key = listing.newWorkspace().key();
      connect(listing.admin().withKey(key), FakeElevenLabs.KEY);
    }
    try (TestServer restarted = new TestServer(folder)) {
      Api same = restarted.admin().withKey(key);
      assertThat(List.of(run(same, "backfill", "--call", "a"), run(same, "monitor", "a")))
          .allMatch(output -> output.contains("TURNBOOK_OUTBOUND_HOSTS"));
    }
    assertThat(provider.requests).isEmpty();
  }

  @Test
  void aLiveCallSurvivesAReconnectionAndGivesWayToItsExport() throws Exception {
    Session first = monitor();
    assertThat(run(api, "monitor", "a")).contains("already");
    replay(first);
    Awaitility.await()
        .until(() -> api.find("a").map(Chats::exchanges).orElse(List.of()).equals(List.of(LIVE)));

    first.close(new CloseReason(CloseReason.CloseCodes.GOING_AWAY, ""));
    Session second = nextSocket();
    replay(second);
    second.getBasicRemote().sendText(Samples.otlp("stranger", Samples.live(random)));
    Awaitility.await().until(() -> lastError().contains("another call"));
    assertThat(Chats.exchanges(api.read("a"))).containsExactly(LIVE);
    assertThat(api.listed("")).containsExactly("a");

    second.close();
    Samples.deliver(api, id, "secret", 0, Samples.exportWebhook("a", random)).ok();
    assertThat(Chats.exchanges(api.read("a"))).isEqualTo(Samples.EXCHANGES);
    Awaitility.await().until(() -> run(api, "monitor", "a").contains("until it ends"));
    nextSocket().close();
  }

  @Test
  void monitoringEndsWithItsIntegration() throws Exception {
    Session socket = monitor();
    api.call("DELETE", "/integrations/" + id).ok();

    Awaitility.await().until(() -> !socket.isOpen());
  }

  @Test
  void monitoringEndsAtAnOversizeMessage() throws Exception {
    var unused = monitor().getAsyncRemote().sendText(" ".repeat((1 << 20) + 1));

    Awaitility.await().until(() -> lastError().matches("Monitoring stopped.*1 MiB"));
  }

  @Test
  void monitoringEndsAtItsTimeLimit() throws Exception {
    Session socket = monitor();
    server.advance(Duration.ofHours(5));
    try {
      Awaitility.await().until(() -> !socket.isOpen() && lastError().contains("4 hours"));
    } finally {
      server.advance(Duration.ofHours(-5));
    }
  }

  @Test
  void aWorkspaceMonitorsOnlySoManyCalls() {
    List<Integer> statuses = new ArrayList<>();
    for (int i = 0; i < 26; i++) {
      provider.calls.put("call" + i, "in-progress");
      statuses.add(
          api.post(
                  "/integrations/" + id + "/calls/monitor",
                  "{\"conversationId\":\"call%d\"}".formatted(i))
              .status());
    }
    Awaitility.await().until(() -> provider.sockets.size() == 25);
    api.call("DELETE", "/integrations/" + id).ok();

    assertThat(statuses).containsOnly(200, 409).containsOnlyOnce(409).endsWith(409);
  }

  private Session monitor() throws InterruptedException {
    provider.calls.put("a", "in-progress");
    assertThat(run(api, "monitor", "a")).endsWith("exit 0");
    return nextSocket();
  }

  private static Session nextSocket() throws InterruptedException {
    return requireNonNull(provider.sockets.poll(30, TimeUnit.SECONDS));
  }

  /** With fresh span ids each time. */
  private void replay(Session socket) throws IOException {
    socket.getBasicRemote().sendText("{\"type\":\"connected\"}");
    for (String span : Samples.live(random)) {
      socket.getBasicRemote().sendText(Samples.otlp("a", List.of(span)));
    }
    socket.getBasicRemote().sendText("{\"type\":\"history_complete\"}");
  }

  private String lastError() {
    return api.call("GET", "/integrations/" + id).ok().path("lastError").asString("");
  }

  private String backfillTheDay() {
    return run(api, "backfill", "--from", "2026-12-31", "--to", "2026-12-31");
  }

  private static String connect(Api api, String key) {
    return api.post(
            "/integrations",
            "{\"type\":\"elevenlabs\",\"webhookSecret\":\"secret\",\"apiKey\":\"%s\",\"baseUrl\":\"http://%s\"}"
                .formatted(key, provider.host()))
        .ok()
        .path("id")
        .asString();
  }

  private static String run(Api api, String... arguments) {
    return Commands.run(
        Map.of("TURNBOOK_URL", api.url().toString(), "TURNBOOK_KEY", api.key()),
        (Object[]) arguments);
  }
}
