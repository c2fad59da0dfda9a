package dev.turnbook.quality.trials;

import static dev.turnbook.infra.support.Browser.eventually;
import static dev.turnbook.infra.support.StandInModel.verdict;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.StandInModel.Answer;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TrialsTest {
  private static final Map<String, String> HOSTS = Map.of(OutboundHosts.SETTING, "127.0.0.1");

  @TempDir static Path sharedFolder;
  private static TestServer server;
  private final StandInModel model = new StandInModel("openai");
  private Api api;
  private String judge;

  @BeforeAll
  static void start() {
    server = new TestServer(sharedFolder, HOSTS);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void stopModel() {
    model.close();
  }

  @Test
  void aDraftIsEstimatedTriedAndComparedWithReviewersAndPublishesNothing() {
    aDraft(server.newWorkspace(), 1_000_000);
    review(chat("refused", "I cannot help with that."), "bad");
    review(chat("misjudged", "Done."), "bad");
    chat("older", "Done.");
    chat("newer", "Done.");
    model.answering(
        request ->
            model.saying(
                request.toString().contains("cannot help")
                    ? verdict(0.1, "fail", "cannot help")
                    : verdict(1, "pass", "Nobody said this")));
    String plan = "{\"limit\":3,\"compareWith\":\"verdict\"}";

    JsonNode estimate = api.post(judge + "/trials/estimate", plan).ok();
    assertThat(numbers(estimate, "/chats", "/reviewed", "/leftToday"))
        .containsExactly(3, 2, 1_000_000);
    assertThat(estimate.at("/likely/cost").asDouble())
        .isPositive()
        .isLessThan(estimate.at("/atMost/cost").asDouble());
    assertThat(model.requests).isEmpty();

    JsonNode report = ended(start(plan));
    assertThat(report.path("results").findValuesAsString("externalId"))
        .containsExactlyInAnyOrder("refused", "misjudged", "newer");
    assertThat(report.findValuesAsString("quote")).containsExactly("cannot help");
    assertThat(
            numbers(report, "/judged", "/agreement/shared", "/agreement/agreed", "/tokens/input"))
        .containsExactly(3, 2, 1, 1200);
    assertThat(report.at("/agreement/disagreements/0/externalId").asString())
        .isEqualTo("misjudged");
    assertThat(report.path("cost").asDouble()).isPositive();
    assertThat(api.post(judge + "/trials/estimate", plan).ok().path("leftToday").asInt())
        .isEqualTo(1_000_000 - 3 * 440);
    assertThat(api.read("newer").path("scores")).isEmpty();
    assertThat(api.accesses("conversationId=" + report.at("/results/0/conversationId").asString()))
        .anyMatch(entry -> entry.contains("/trials/{trial}"));
  }

  @Test
  void aNewVersionShowsWhatChangedFromThePublishedVerdicts() {
    aDraft(server.newWorkspace(), 1_000_000);
    api.post(judge + "/versions/1/promote", "").ok();
    String id = chat("chat", "Done.");
    eventually(() -> assertThat(api.read("chat").path("scores")).hasSize(1));
    review(id, "bad");
    assertThat(api.get("/agreement?score=verdict&judge=helped").ok().at("/pairs/0/confusion"))
        .hasToString("[{\"a\":\"pass\",\"b\":\"fail\",\"count\":1}]");

    model.answering(request -> model.saying(verdict(0, "fail", "Done")));
    api.post(judge + "/versions", "{\"prompt\":\"Be strict.\"}").ok();
    JsonNode report = ended(start("{\"compareWith\":\"verdict\"}"));

    assertThat(
            numbers(
                report, "/version", "/changed", "/agreement/agreed", "/publishedAgreement/agreed"))
        .containsExactly(2, 1, 1, 0);
    assertThat(api.read("chat").path("scores").findValuesAsString("label"))
        .contains("pass")
        .doesNotContain("fail");
  }

  @Test
  void failuresEndInABoundedRetryOrAStatedCause() {
    aDraft(server.newWorkspace(), 1_000_000);
    chat("garbled", "garbled");
    chat("limited", "limited");
    AtomicBoolean limited = new AtomicBoolean();
    model.answering(
        request -> {
          if (request.toString().contains("garbled")) {
            return model.saying("{\"value\":");
          }
          return limited.getAndSet(true)
              ? model.saying(verdict(1, "pass", ""))
              : new Answer(429, Map.of(), Map.of("Retry-After", "0"));
        });
    JsonNode report = ended(start("{}"));
    assertThat(numbers(report, "/judged", "/failed", "/calls")).containsExactly(1, 1, 5);
    assertThat(report.at("/results/1/cause").asString()).contains("not valid JSON");

    model.answering(request -> Answer.of(401, Map.of()));
    report = ended(start("{}"));
    assertThat(report.path("state").asString()).isEqualTo("stopped");
    assertThat(report.path("problem").asString()).contains("401");
    assertThat(model.requests).hasSize(6);
  }

  @Test
  void aTrialWaitsForTheBudgetAndCanBeCancelled() {
    aDraft(server.newWorkspace(), 4700);
    chat("first", "Done.");
    chat("second", "Done.");
    String trial = start("{}");
    eventually(() -> assertThat(read(trial).path("problem").asString("")).contains("budget"));
    assertThat(api.post(judge + "/trials", "{}").refusal()).startsWith("409 A trial of this judge");

    JsonNode cancelled = api.call("POST", trial + "/cancel").ok();
    assertThat(cancelled.path("state").asString()).isEqualTo("cancelled");
    assertThat(numbers(cancelled, "/judged", "/left")).containsExactly(1, 1);
    assertThat(model.requests).hasSize(1);
    api.call("DELETE", trial).ok();
    assertThat(api.call("GET", trial).status()).isEqualTo(404);
  }

  @Test
  void onlyTheLatestTrialsAreKeptAndTheyGoWithTheirJudge() {
    aDraft(server.newWorkspace(), 1_000_000);
    String id = chat("chat", "Done.");
    assertThat(api.post(judge + "/trials", "{\"limit\":201}").refusal()).startsWith("400 limit");
    assertThat(
            api.post(judge + "/trials", "{\"filter\":{\"to\":\"2001-01-01T00:00:00Z\"}}").refusal())
        .startsWith("400 filter finds no conversation");
    for (int i = 0; i <= Trials.KEPT; i++) {
      ended(start("{}"));
    }
    assertThat(api.call("GET", judge + "/trials").ok().path("items")).hasSize(Trials.KEPT);
    TrialStore store = server.component(TrialStore.class);
    assertThat(store.read(id)).hasSize(Trials.KEPT);

    api.call("DELETE", judge).ok();
    assertThat(store.read(id)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noStoreKeepsAVerdictOfAnErasedOrExpiredChat(boolean cluster, @TempDir Path folder) {
    Map<String, String> settings =
        cluster ? Stores.with(Stores.postgres(), OutboundHosts.SETTING, "127.0.0.1") : HOSTS;
    List<String> words = Stream.of(1, 2, 3).map(Everywhere::incompressible).toList();
    try (TestServer own = new TestServer(folder, settings)) {
      aDraft(own.admin(), 1_000_000);
      Everywhere stores = new Everywhere(folder, settings, own);
      String during = chat("erased during its call", "c");
      chat("expired", "b");
      String after = chat("erased afterwards", "a");
      model.answering(
          request -> {
            int call = model.requests.size() - 1;
            if (call == 2) {
              api.call("DELETE", "/conversations/" + during).ok();
            }
            return model.saying(
                Map.of("value", 1, "label", "pass", "explanation", words.get(call)));
          });
      String trial = start("{}");
      assertThat(numbers(ended(trial), "/judged", "/removed")).containsExactly(2, 1);
      assertThat(words).map(stores::holds).containsExactly(true, true, false);
      assertThat(api.post("/access-requests", "{\"externalId\":\"erased afterwards\"}").text())
          .contains("trial-verdict", words.get(0))
          .doesNotContain(words.get(1));

      api.call("DELETE", "/conversations/" + after).ok();
      assertThat(read(trial).findValuesAsString("explanation")).containsExactly(words.get(1));
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(words.get(0)));

      own.advance(Duration.ofDays(20));
      api.call("PUT", "/retention", "{\"traceDays\":10}".getBytes(UTF_8)).ok();
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(words.get(1)));
    }
  }

  @Test
  void aTrialGoesOnAfterARestart(@TempDir Path folder) {
    CountDownLatch restarted = new CountDownLatch(1);
    model.answering(
        request -> {
          if (model.requests.size() == 2) {
            Uninterruptibles.awaitUninterruptibly(restarted);
          }
          return model.saying(verdict(1, "pass", ""));
        });
    String trial;
    try (TestServer before = new TestServer(folder, HOSTS)) {
      aDraft(before.admin(), 1_000_000);
      chat("first", "a");
      chat("second", "b");
      trial = start("{}");
      eventually(() -> assertThat(model.requests).hasSize(2));
    } finally {
      restarted.countDown();
    }
    try (TestServer after = new TestServer(folder, HOSTS)) {
      api = after.admin();
      assertThat(numbers(ended(trial), "/judged", "/calls")).containsExactly(2, 3);
    }
  }

  private void aDraft(Api workspace, int dailyTokens) {
    api = workspace;
    String body =
        """
        {"name": "helped", "prompt": "Did it help?", "integration": "%s", "model": "gpt-4o-mini",
         "dailyTokens": %d, "quietSeconds": 0, "draft": true}"""
            .formatted(model.connect(api), dailyTokens);
    judge = "/judges/" + api.post("/judges", body).ok().path("id").asString();
  }

  /** Each is newer than those before. */
  private String chat(String chatId, String reply) {
    api.send(aTurn(chatId, "Can I swap my ticket?", reply).atMinute(api.listed("").size()));
    return api.read(chatId).path("id").asString();
  }

  private void review(String id, String label) {
    api.post(
            "/conversations/" + id + "/scores",
            "{\"name\":\"verdict\",\"label\":\"%s\"}".formatted(label))
        .ok();
  }

  private String start(String plan) {
    return judge + "/trials/" + api.post(judge + "/trials", plan).ok().path("id").asString();
  }

  private JsonNode read(String trial) {
    return api.call("GET", trial).ok();
  }

  private JsonNode ended(String trial) {
    eventually(() -> assertThat(read(trial).path("state").asString()).isNotEqualTo("running"));
    return read(trial);
  }

  private static List<Integer> numbers(JsonNode answer, String... pointers) {
    return Stream.of(pointers).map(pointer -> answer.at(pointer).asInt(-1)).toList();
  }
}
