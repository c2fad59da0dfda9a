package dev.turnbook.quality.insights;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.quality.issues.IssueClient;
import dev.turnbook.quality.models.TokenBudgets;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.json.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class InsightsTest {
  private static final Map<String, String> SETTINGS =
      Map.of("TURNBOOK_OUTBOUND_HOSTS", "127.0.0.1");
  @TempDir private static Path folder;
  private static TestServer server;

  private final StandInModel model = new StandInModel("openai");
  private final Api api = server.newWorkspace();
  private final IssueClient issues = new IssueClient(server, api);
  private final String integration = model.connect(api);

  @BeforeAll
  static void start() {
    server = new TestServer(folder, SETTINGS);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void stopTheModel() {
    model.close();
  }

  @Test
  void anAnalysisHasCheckedQuotesAndGoesWithAnyOfItsConversations() {
    String secret = Everywhere.incompressible(21);
    String issue = anIssue();
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    model.answering(request -> model.saying(cause("<b>" + secret + " of bo@example.com")));

    JsonNode analysis = analyse(issue).ok();

    assertThat(analysis.path("cause").asString()).contains(secret).doesNotContain("bo@example.com");
    assertThat(analysis.path("evidence").findValuesAsString("quote")).containsExactly("Ann's card");
    String ann = api.read("ann").path("id").asString();
    assertThat(analysis.at("/evidence/0/conversationId").asString()).isEqualTo(ann);
    assertThat(issues.read(issue).path("analysis")).isEqualTo(analysis);
    assertThat(PageClient.signedIn(api).get("/app/issues/" + issue).text())
        .contains("Written by a model", "&lt;b&gt;" + secret, ann + "?message=1");
    assertThat(api.post("/access-requests", "{\"externalId\":\"bob\"}").text())
        .contains("issue-analysis", secret)
        .doesNotContain("Ann's card", ann);

    api.post("/erasures", "{\"externalId\":\"bob\"}").ok();
    assertThat(issues.read(issue).has("analysis")).isFalse();
    await().until(() -> !new Everywhere(folder, SETTINGS, server).holds(secret));
  }

  @Test
  void anErasureDuringTheCallDropsTheAnswer() {
    String issue = anIssue();
    model.answering(
        request -> {
          api.post("/erasures", "{\"externalId\":\"bob\"}").ok();
          return model.saying(cause("Slow"));
        });

    assertThat(analyse(issue).refusal()).startsWith("409").contains("erased");
    assertThat(issues.read(issue).has("analysis")).isFalse();
  }

  @Test
  void anAnalysisGoesWhenAConversationExpires() {
    api.importMessages("first", user("Anyone there?")).ok();
    server.advance(Duration.ofDays(2));
    api.importMessages("second", user("Hello?")).ok();
    String issue = issues.idOf("The user gets no reply");
    model.answering(request -> model.saying(cause("Silence")));
    analyse(issue).ok();

    api.call("PUT", "/retention", "{\"transcriptDays\":1}".getBytes(UTF_8)).ok();
    server.advance(Duration.ofHours(1));

    await().until(() -> api.read("first").path("transcriptExpired").asBoolean());
    assertThat(issues.read(issue).has("analysis")).isFalse();
  }

  @Test
  void aFailedAnalysisSaysWhyAndKeepsTheEarlierOne() {
    String issue = anIssue();
    PageClient pages = PageClient.signedIn(api);
    String form = "/app/issues/" + issue + "/analysis";
    model.answering(request -> model.saying(cause("Slow")));
    assertThat(pages.post(form, "integration", integration, "model", "m").status()).isEqualTo(303);
    assertThat(pages.post(form, "integration", integration).text())
        .contains("“Model” must be one line");

    model.answering(request -> model.saying(Map.of("cause", "Half")));
    assertThat(analyse(issue).refusal()).startsWith("502").contains("has no quickFix");

    String ann = api.read("ann").path("id").asString();
    String budget =
        Analyst.budgetOf(
            server
                .component(ReadModel.class)
                .read(rows -> rows.header(ann))
                .orElseThrow()
                .workspace());
    TokenBudgets budgets = server.component(TokenBudgets.class);
    assertThat(budgets.usedToday(budget)).isEqualTo(880);
    assertThat(budgets.reserve(budget, Analyst.DAILY_TOKENS - 1000, Analyst.DAILY_TOKENS))
        .isPresent();
    assertThat(analyse(issue).refusal()).startsWith("409").contains("used up");
    assertThat(model.requests).hasSize(2);
    assertThat(issues.read(issue).at("/analysis/cause").asString()).isEqualTo("Slow");
  }

  @Test
  void topicsGroupAndFilterConversationsAndAreReused() {
    api.send(aTurn("a", "A refund please", "Yes"), aTurn("b", "Where is my parcel", "Here"));
    api.importMessages("c", user("My refund is late"), assistant("Sorry")).ok();
    api.post(
            "/conversations/" + api.read("b").path("id").asString() + "/scores",
            "{\"name\":\"topic\",\"label\":\"Refunds\"}")
        .ok();
    model.answering(request -> topics(request, "Refunds"));

    JsonNode run = findTopics(20_000);

    assertThat(progress(run)).isEqualTo("done 3 0 0");
    assertThat(run.path("tokens").asInt()).isEqualTo(880);
    assertThat(api.listed("topic=Refunds")).containsExactlyInAnyOrder("a", "c");
    assertThat(issues.listed("")).isEmpty();

    api.send(aTurn("d", "Another refund", "Yes"), aTurn("a", "Thanks", "Welcome"));
    assertThat(groups()).containsExactly("Refunds 2 3", "fail 1 1", "null 1 1");
    model.answering(request -> topics(request, "REFUNDS"));
    assertThat(progress(findTopics(20_000))).isEqualTo("done 1 0 0");
    assertThat(asked(model.requests.get(2)).path("earlierTopics"))
        .hasToString("[\"Refunds\",\"fail\"]");

    api.post("/erasures", "{\"externalId\":\"b\"}").ok();
    assertThat(groups()).containsExactly("Refunds 3 4");
    PageClient pages = PageClient.signedIn(api);
    assertThat(pages.get("/app/topics").text())
        .contains("Done. 1 conversation got a topic.", "topic=Refunds");
    assertThat(pages.get("/app/conversations?topic=Refunds").text()).contains("Topic: Refunds");
  }

  @Test
  void aRunStopsAtItsCapOrAfterItsTries() {
    api.send(aTurn("a", "A refund please", "Yes"));
    model.answering(
        request -> {
          assertThat(api.post("/topics", topicRequest(20_000)).status()).isEqualTo(409);
          return new StandInModel.Answer(429, Map.of(), Map.of("Retry-After", "0"));
        });
    JsonNode failed = findTopics(20_000);
    assertThat(progress(failed)).isEqualTo("failed 0 0 1");
    assertThat(failed.path("problem").asString()).contains("429");
    assertThat(model.requests).hasSize(3);

    var choice =
        Map.of("finish_reason", "stop", "message", Map.of("content", "{\"topics\":[\"Refunds\"]}"));
    var usage = Map.of("prompt_tokens", 17_000, "completion_tokens", 0);
    model.answering(
        request -> StandInModel.Answer.of(200, Map.of("choices", List.of(choice), "usage", usage)));
    assertThat(progress(findTopics(20_000))).isEqualTo("capped 0 0 1");
    assertThat(model.requests).hasSize(4);

    model.answering(
        request ->
            model.saying(
                Map.of(
                    "topics",
                    List.of("Refunds"),
                    "assignments",
                    List.of(Map.of("chat", 1, "topic", "Unlisted")))));
    assertThat(progress(findTopics(20_000))).isEqualTo("done 0 1 0");
    assertThat(model.requests).hasSize(8);
    assertThat(api.post("/topics", topicRequest(5)).refusal())
        .startsWith("400")
        .contains("maxTokens");
  }

  private String anIssue() {
    issues.fail(issues.turn("ann", -2).saying("Charge Ann's card", "Sorry."), "pay", "Timeout");
    issues.fail(issues.turn("bob", -1), "pay", "Timeout");
    return issues.idOf("pay");
  }

  private static Map<String, Object> cause(String text) {
    return Map.of(
        "cause",
        text,
        "quickFix",
        "Retry.",
        "lastingFix",
        "Queue it.",
        "evidence",
        Stream.of("Ann's card", "Never said")
            .map(quote -> Map.of("conversation", 1, "messageIndex", 0, "quote", quote))
            .toList());
  }

  private Api.Reply analyse(String issue) {
    return api.post(
        "/issues/" + issue + "/analysis",
        "{\"integration\":\"%s\",\"model\":\"m\"}".formatted(integration));
  }

  /** Its second topic is spelled as a verdict's label, and must make no issue. */
  private StandInModel.Answer topics(JsonNode request, String refunds) {
    var assignments =
        asked(request)
            .path("chats")
            .valueStream()
            .map(
                chat ->
                    Map.of(
                        "chat",
                        chat.path("chat").asInt(),
                        "topic",
                        chat.path("words").asString().contains("refund") ? refunds : "fail"))
            .toList();
    return model.saying(Map.of("topics", List.of(refunds, "fail"), "assignments", assignments));
  }

  private static JsonNode asked(JsonNode request) {
    return Json.OWN.readTree(request.at("/messages/1/content").asString());
  }

  private String topicRequest(int maxTokens) {
    return Json.OWN.writeValueAsString(
        Map.of(
            "integration",
            integration,
            "model",
            "m",
            "from",
            "2020-01-01",
            "maxTokens",
            maxTokens));
  }

  private JsonNode findTopics(int maxTokens) {
    api.post("/topics", topicRequest(maxTokens)).ok();
    return await()
        .until(
            () -> api.call("GET", "/topics").ok().path("run"),
            run -> !run.path("state").asString().equals("running"));
  }

  private static String progress(JsonNode run) {
    return Stream.of("state", "assigned", "skipped", "waiting")
        .map(field -> run.path(field).asString())
        .collect(Collectors.joining(" "));
  }

  private List<String> groups() {
    return api.get("/analytics?by=topic")
        .ok()
        .path("groups")
        .valueStream()
        .map(
            group ->
                "%s %s %s"
                    .formatted(
                        group.path("key").stringValue("null"),
                        group.path("conversations"),
                        group.path("turns")))
        .toList();
  }
}
