package dev.turnbook.quality.judges;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.StandInModel.verdict;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.application.privacy.Scrubber;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.StandInModel.Answer;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** One server, whose clock the tests move. Each has a workspace of its own. */
class JudgesTest {
  @TempDir static Path folder;
  @AutoClose private static TestServer server;

  private final String workspace = UUID.randomUUID().toString();
  private final Api api = server.keyOf(workspace, Scope.ADMIN);
  @AutoClose private final StandInModel model = new StandInModel("openai");

  @BeforeAll
  static void start() {
    server = new TestServer(folder, JudgeClient.LOOPBACK);
  }

  @BeforeEach
  void beginADay() {
    Instant now = server.component(Clock.class).instant();
    server.advance(
        Duration.between(now, now.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(25))));
  }

  @AfterEach
  void deleteTheJudges() {
    api.call("GET", "/judges")
        .ok()
        .path("items")
        .forEach(judge -> api.call("DELETE", "/judges/" + judge.path("id").asString()).ok());
  }

  private String chat(String name) {
    return api.importMessages(name, user("Can I swap " + name + "?"), assistant("I cannot help."))
        .ok()
        .path("id")
        .asString();
  }

  private JsonNode scores(String chat) {
    return api.read(chat).path("scores");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "anthropic"})
  void aQuietChatIsJudgedOnceAndALaterTurnHasItJudgedAnew(String provider) {
    try (StandInModel asked = new StandInModel(provider)) {
      asked.answering(request -> asked.saying(verdict(0.2, "fail", "cannot help")));
      JudgeClient judge = JudgeClient.add(api, asked, "quietSeconds", 600);
      api.send(aTurn("chat", "Can I swap my ticket?", "I cannot help with that."));
      judge.awaitRest(server);
      assertThat(judge.chats("waiting")).containsExactly("chat");
      assertThat(asked.requests).isEmpty();

      server.advance(Duration.ofMinutes(10));
      judge.awaitRest(server);
      assertThat(scores("chat"))
          .singleElement()
          .asString()
          .contains(
              "\"value\":0.2",
              "\"source\":\"judge\"",
              "\"quote\":\"cannot help\"",
              "\"stale\":false");
      assertThat(judge.read().path("tokensToday").asLong()).isEqualTo(440);

      api.send(aTurn("chat", "Please?", "Done.").atMinute(5));
      judge.awaitCoverage(server, "waiting=1");
      assertThat(scores("chat").at("/0/stale").asBoolean()).isTrue();
      assertThat(api.get("/export?table=scores").text()).contains(judge.id(), "cannot help");

      asked.answering(request -> asked.saying(verdict(1, "pass", "Nobody said this")));
      server.advance(Duration.ofMinutes(10));
      judge.awaitRest(server);
      assertThat(scores("chat"))
          .singleElement()
          .asString()
          .contains("\"label\":\"pass\"", "\"evidence\":[]", "\"stale\":false");
      assertThat(asked.requests).hasSize(2).last().asString().contains("swap my ticket", "Please?");
    }
  }

  @Test
  void pastChatsTestsAndChatsOutsideTheFilterAreInNoState() {
    String past =
        api.importWith("past", Map.of("userId", "u"), user("q")).ok().path("id").asString();
    JudgeClient judge =
        JudgeClient.add(api, model, "filter", Map.of("userId", "u"), "paused", true);
    api.post("/conversations/" + past + "/scores", "{\"name\":\"thumb\",\"value\":0}").ok();
    Stream.of("taken", "tested", "erased")
        .forEach(chat -> api.send(aTurn(chat, "q", "a").with("user.id", "u")));
    chat("other");
    judge.awaitCoverage(server, "waiting=3");

    api.call("PUT", "/tests/tested").ok();
    api.post("/erasures", "{\"externalId\":\"erased\"}").ok();
    judge.awaitCoverage(server, "waiting=1");
    judge.patch("{\"paused\":false}").ok();
    judge.awaitRest(server);
    assertThat(judge.chats("judged")).containsExactly("taken");
    assertThat(model.requests).hasSize(1);

    assertThat(api.post("/access-requests", "{\"userId\":\"u\"}").text())
        .contains("\"type\":\"judge\"", "\"type\":\"verdict\"");
    api.post("/erasures", "{\"userId\":\"u\"}").ok();
    assertThat(api.call("GET", judge.path()).status()).isEqualTo(404);
  }

  @Test
  void aDraftBeginsAtItsPromotionAndANewVersionJudgesNoChatAgain() {
    JudgeClient judge = JudgeClient.add(api, model, "draft", true);
    chat("before");
    assertThat(judge.read().path("status").asString()).isEqualTo("draft");
    api.call("POST", judge.path() + "/versions/1/promote").ok();
    chat("first");
    judge.awaitRest(server);

    api.post(judge.path() + "/versions", "{\"rubric\":\"politeness\"}").ok();
    assertThat(api.call("POST", judge.path() + "/versions/3/promote").refusal())
        .isEqualTo("404 The judge has no version 3");
    api.call("POST", judge.path() + "/versions/2/promote").ok();
    chat("second");
    judge.awaitRest(server);

    assertThat(
            Stream.of("before", "first", "second")
                .map(chat -> scores(chat).at("/0/judge/version").asInt(0)))
        .containsExactly(0, 1, 2);
    assertThat(model.requests)
        .hasSize(2)
        .last()
        .asString()
        .contains(api.call("GET", "/rubrics").ok().at("/items/7/question").asString());
    JsonNode page = api.get(judge.path() + "/conversations?state=judged&limit=1").ok();
    assertThat(
            api.get(
                    judge.path()
                        + "/conversations?state=judged&cursor="
                        + page.path("nextCursor").asString())
                .ok()
                .findValuesAsString("externalId"))
        .containsExactly("first");
    assertThat(judge.patch("{\"sample\":2}").refusal()).isEqualTo("400 sample must be from 0 to 1");
  }

  @Test
  void theSampleFavoursChatsWithSignals() {
    JudgeClient judge = JudgeClient.add(api, model, "sample", 0, "sampleWithSignals", 1);
    TestSpan troubled = aTurn("troubled", "q", "a");
    api.send(aTurn("plain", "q", "a"), troubled, troubled.tool("pay").failing("Timeout"));
    judge.awaitCoverage(server, "judged=1 sampledOut=1");
    assertThat(scores("troubled").at("/0/judge/probability").asDouble()).isEqualTo(1);
  }

  @Test
  void aChatThatLosesItsSignalStaysInTheSample() {
    JudgeClient judge = JudgeClient.add(api, model, "sample", 0, "sampleWithSignals", 1);
    api.importMessages("chat", user("Where is it?")).ok();
    judge.awaitCoverage(server, "judged=1");
    api.importMessages("chat", user("Where is it?"), assistant("On its way.")).ok();
    await().untilAsserted(() -> assertThat(model.requests).hasSize(2));
    judge.awaitCoverage(server, "judged=1");
    assertThat(scores("chat").at("/0/judge/probability").asDouble()).isEqualTo(1);
  }

  @Test
  void aFilteredAnswerWithoutAMessageFailsOnlyItsChat() {
    model.answering(
        request ->
            Answer.of(200, Map.of("choices", List.of(Map.of("finish_reason", "content_filter")))));
    JudgeClient judge = JudgeClient.add(api, model);
    chat("filtered");
    judge.awaitCoverage(server, "failed=1");
    model.answering(request -> model.saying(StandInModel.verdict(1, "pass", "")));
    chat("next");
    judge.awaitCoverage(server, "judged=1 failed=1");
  }

  @Test
  void chatsOverBudgetAreTakenUpNewestFirstWhenThereIsRoom() {
    JudgeClient judge = JudgeClient.add(api, model, "dailyTokens", 5);
    Stream.of("a", "b", "c").forEach(this::chat);
    judge.awaitCoverage(server, "overBudget=3");
    assertThat(model.requests).isEmpty();

    // A call reserves about 4,700 tokens and takes 440, so this allows one a day.
    judge.patch("{\"dailyTokens\":4900}").ok();
    judge.awaitRest(server);
    assertThat(judge.chats("judged")).containsExactly("c");
    server.advance(Duration.ofDays(1));
    judge.awaitRest(server);
    assertThat(judge.chats("judged")).containsExactly("c", "b");
    assertThat(judge.chats("overBudget")).containsExactly("a");
  }

  @Test
  void aRateLimitPausesTheJudgeAsLongAsItAsksAndNoOther() {
    model.answering(request -> new Answer(429, Map.of(), Map.of("Retry-After", "3600")));
    JudgeClient limited = JudgeClient.add(api, model);
    try (StandInModel working = new StandInModel("anthropic")) {
      JudgeClient other = JudgeClient.add(api, working, "name", "other");
      chat("chat");
      other.awaitCoverage(server, "judged=1");
    }
    limited.awaitRest(server);
    server.advance(Duration.ofMinutes(50));
    limited.awaitRest(server);
    assertThat(limited.read().toString())
        .contains("\"status\":\"backing-off\"", "429", "\"tokensToday\":0");
    assertThat(model.requests).hasSize(1);

    model.answering(request -> model.saying(verdict(1, "pass", "")));
    server.advance(Duration.ofMinutes(11));
    limited.awaitCoverage(server, "judged=1");
    assertThat(scores("chat")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"408", "503", "connection"})
  void aChatFailsAfterFivePassingFailuresAndCanBeRetried(String cause) {
    model.answering(
        request -> {
          if (cause.equals("connection")) {
            throw new IllegalStateException("The stand-in hangs up");
          }
          return Answer.of(Integer.parseInt(cause), Map.of());
        });
    JudgeClient judge = JudgeClient.add(api, model);
    chat("chat");
    for (int i = 0; i < 7; i++) {
      judge.awaitRest(server);
      server.advance(Duration.ofMinutes(15));
    }
    assertThat(model.requests).hasSize(5);
    assertThat(judge.conversations("failed")).singleElement().asString().contains(cause);

    model.answering(request -> model.saying(verdict(1, "pass", "")));
    assertThat(api.call("POST", judge.path() + "/retry").ok().path("retried").asInt()).isEqualTo(1);
    judge.awaitCoverage(server, "judged=1");
  }

  @Test
  void aWrongKeyStopsTheJudgeAndItsChatsKeepWaiting() {
    model.answering(request -> Answer.of(401, Map.of()));
    JudgeClient judge = JudgeClient.add(api, model);
    chat("first");
    judge.awaitRest(server);
    chat("second");
    server.advance(Duration.ofDays(1));
    judge.awaitRest(server);
    assertThat(judge.read().toString()).contains("\"status\":\"stopped\"", "401", "\"waiting\":2");
    assertThat(model.requests).hasSize(1);

    model.answering(request -> model.saying(verdict(1, "pass", "")));
    api.call("POST", judge.path() + "/retry").ok();
    judge.awaitCoverage(server, "judged=2");
  }

  @Test
  void aRefusalFailsItsChatAndABadAnswerGetsOneMoreTry() {
    Map<String, Answer> answers =
        Map.of(
            "refused", model.ending("content_filter", ""),
            "cut", model.ending("length", "{\"val"),
            "invalid", model.saying("It was fine."),
            "beyond", model.saying(verdict(7, "pass", "")));
    List<String> asked = new CopyOnWriteArrayList<>();
    model.answering(
        request -> {
          String chat = request.toString().replaceAll("(?s).*Can I swap (\\w+).*", "$1");
          asked.add(chat);
          return answers.get(chat);
        });
    JudgeClient judge = JudgeClient.add(api, model);
    answers.keySet().forEach(this::chat);
    judge.awaitCoverage(server, "failed=4");
    assertThat(asked)
        .containsExactlyInAnyOrder(
            "refused", "cut", "cut", "invalid", "invalid", "beyond", "beyond");
    assertThat(judge.conversations("failed"))
        .map(each -> each.path("cause").asString())
        .doesNotHaveDuplicates();
  }

  @Test
  void aModelThatRefusesEveryChatStopsTheJudge() {
    model.answering(request -> Answer.of(400, Map.of()));
    JudgeClient judge = JudgeClient.add(api, model, "paused", true);
    IntStream.range(0, 12).forEach(n -> chat("chat" + n));
    judge.patch("{\"paused\":false}").ok();
    judge.awaitRest(server);
    judge.awaitCoverage(server, "waiting=2 failed=10");
    assertThat(judge.read().at("/lastFailure/cause").asString())
        .startsWith("10 conversations in a row failed");
  }

  @Test
  void theExplanationIsMaskedAndNoKeyTakesTheJudgesPlace() {
    api.call(
            "PUT",
            "/masking",
            "{\"patterns\":[{\"name\":\"who\",\"regex\":\"stand-in\"}]}".getBytes(UTF_8))
        .ok();
    JudgeClient judge = JudgeClient.add(api, model);
    String scores = "/conversations/" + chat("chat") + "/scores";
    judge.awaitRest(server);
    Api namesake =
        api.withKey(
            api.post("/keys", "{\"name\":\"judge:helped\",\"scopes\":[\"review\"]}")
                .ok()
                .path("key")
                .asString());

    assertThat(namesake.call("DELETE", scores + "/helped").status()).isEqualTo(404);
    namesake.post(scores, "{\"name\":\"helped\",\"value\":0}").ok();
    assertThat(scores("chat").findValuesAsString("source")).containsExactly("judge", "api");
    namesake.call("DELETE", scores + "/helped").ok();
    assertThat(scores("chat"))
        .singleElement()
        .asString()
        .contains("sees it")
        .doesNotContain("stand-in");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"traceDays\":2}",
        "{\"transcriptDays\":2}",
        "{\"attributes\":{\"names\":[\"note\"],\"days\":2}}"
      })
  void quotesAndExplanationExpireWithTheWords(String policy) {
    String explanation = Everywhere.incompressible(policy.hashCode());
    Map<String, Object> answer = new HashMap<>(verdict(0.2, "fail", "cannot help"));
    answer.put("explanation", explanation);
    model.answering(request -> model.saying(answer));
    JudgeClient judge = JudgeClient.add(api, model, "quietSeconds", 600);
    api.send(aTurn("chat", "Can I swap chat?", "I cannot help.").with("note", "early"));
    String id = chat("chat");
    server.advance(Duration.ofDays(1));
    judge.awaitRest(server);
    long version = api.read("chat").path("version").asLong();
    Everywhere stores = new Everywhere(folder, Map.of(), server);
    assertThat(stores.holds(explanation)).isTrue();

    server.advance(Duration.ofHours(36));
    api.call("PUT", "/retention", policy.getBytes(UTF_8)).ok();
    judge.until(
        server, () -> assertThat(scores("chat").at("/0/evidence").isMissingNode()).isTrue());
    judge.awaitRest(server);
    server.component(Scrubber.class).scrub();
    judge.until(server, () -> assertThat(stores.holds(explanation)).isFalse());

    for (String query : List.of("", "?version=" + version)) {
      assertThat(api.get("/conversations/" + id + query).ok().path("scores"))
          .singleElement()
          .asString()
          .contains("\"value\":0.2", "\"label\":\"fail\"")
          .doesNotContain("quote");
    }
    assertThat(api.get("/audit/verify").ok().toString()).contains("\"ok\":true");
    assertThat(api.get("/events?limit=1000").text()).contains("EVIDENCE_EXPIRED");
    assertThat(model.requests).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatIsDeletedDuringTheCallLeavesNoVerdict(boolean erased) {
    String words = Everywhere.incompressible(erased ? 1 : 2);
    CompletableFuture<Answer> answer = new CompletableFuture<>();
    model.answering(request -> answer.join());
    JudgeClient judge = JudgeClient.add(api, model, "quietSeconds", 86_400);
    String id = api.importMessages("chat", user("q"), assistant(words)).ok().path("id").asString();
    server.advance(Duration.ofHours(25));
    judge.until(server, () -> assertThat(model.requests).hasSize(1));

    if (erased) {
      api.post("/erasures", "{\"externalId\":\"chat\"}").ok();
      api.call("DELETE", "/erasures/" + id);
    } else {
      api.call("PUT", "/retention", "{\"transcriptDays\":1}".getBytes(UTF_8)).ok();
      judge.until(server, () -> assertThat(api.read("chat").path("messages")).isEmpty());
    }
    answer.complete(model.saying(verdict(0, "fail", words)));
    judge.awaitRest(server);

    judge.awaitCoverage(server, erased ? "" : "failed=1");
    assertThat(api.get("/events?limit=1000").text()).doesNotContain("score-recorded");
    server.component(Scrubber.class).scrub();
    judge.until(
        server, () -> assertThat(new Everywhere(folder, Map.of(), server).holds(words)).isFalse());
  }
}
