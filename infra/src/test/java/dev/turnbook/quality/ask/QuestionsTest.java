package dev.turnbook.quality.ask;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.application.settings.Settings;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.command.provider.integration.Integrations;
import dev.turnbook.command.provider.integration.ProviderClient;
import dev.turnbook.command.provider.pull.Puller;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.quality.models.ModelFailure;
import dev.turnbook.quality.models.ModelReply;
import dev.turnbook.quality.models.ModelRequest;
import dev.turnbook.quality.models.Models;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Links;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Also tests the connections, on the same server, which may call loopback. */
class QuestionsTest {
  private static final long DAILY_TOKENS = 300_000;
  private static final Map<String, Object> ANSWER =
      Map.of(
          "answer",
          "It refused. <img src=x> [More](https://example.com)",
          "evidence",
          List.of(
              Map.of("messageIndex", 0, "quote", "cannot help"),
              Map.of("messageIndex", 1, "quote", "Go away")));

  @TempDir static Path folder;
  private static TestServer server;

  private final String workspace = UUID.randomUUID().toString();
  private final Api api = server.keyOf(workspace, Scope.ADMIN);
  private final TestSpan turn = aTurn("chat", "Can I swap my ticket?", "I cannot help with that.");
  private StandInModel model;
  private String integration;
  private String id;

  @BeforeAll
  static void start() {
    server =
        new TestServer(
            folder,
            Map.of(
                OutboundHosts.SETTING,
                "127.0.0.1",
                Settings.QUESTION_TOKENS,
                Long.toString(DAILY_TOKENS)));
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @BeforeEach
  void haveAChat() {
    api.send(turn);
    id = api.read("chat").path("id").asString();
  }

  @AfterEach
  void closeTheModel() {
    model.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "anthropic"})
  void aReaderGetsAnAnswerWithCheckedEvidenceAndTheToolsAreLogged(String type) {
    connect(type);
    script(
        model.calling("read_turn", Map.of("conversationId", id, "traceId", turn.traceId())),
        model.saying(ANSWER));
    Api reader = server.keyOf(workspace, Scope.READ);
    long version = api.read("chat").path("version").asLong();
    assertThat(reader.call("GET", "/model-connections").ok().path("items").toString())
        .isEqualTo("[{\"id\":\"%s\",\"name\":\"%s\",\"type\":\"%s\"}]", integration, type, type);

    JsonNode answer = ask(reader, "Why?").ok();

    assertThat(answer.path("answer").asString()).isEqualTo(ANSWER.get("answer"));
    assertThat(answer.path("modelWritten").asBoolean()).isTrue();
    assertThat(answer.path("evidence").toString())
        .isEqualTo(
            "[{\"quote\":\"cannot help\",\"messageIndex\":1,\"traceId\":\"%s\",\"turnIndex\":0}]",
            turn.traceId());
    assertThat(answer.path("tokens").toString()).isEqualTo("{\"input\":800,\"output\":80}");
    assertThat(model.requests.get(0).path("messages").toString())
        .contains("swap my ticket", "Why?");
    assertThat(model.requests.get(0).path("tools").findValuesAsString("name"))
        .contains("search_conversations")
        .doesNotContain("find_conversation");
    assertThat(lastMessage()).contains("swap my ticket").doesNotContain("Error");
    assertThat(api.accesses("conversationId=" + id))
        .contains("read ASK read_turn 200", "read POST /conversations/{id}/questions 200");
    assertThat(api.read("chat").path("version").asLong()).isEqualTo(version);
  }

  @Test
  void toolsReachNoOtherWorkspaceAndNoConnection() {
    connect("openai");
    Api other = server.newWorkspace();
    String theirs = other.importMessages("theirs", user("their secret")).ok().path("id").asString();
    script(
        model.calling("read_conversation", Map.of("conversationId", theirs)),
        model.calling("find_conversation", Map.of("externalId", "chat")),
        model.saying("Plain words."));
    JsonNode answer = ask(api, "Why?").ok();
    assertThat(answer.path("answer").asString()).isEqualTo("Plain words.");
    assertThat(model.requests.get(2).toString())
        .contains("Error: No conversation", "Error: the tools are")
        .doesNotContain("their secret");

    id = theirs;
    assertThat(ask(other, "Why?").refusal()).startsWith("400 integration");
    assertThat(ask(api, "Why?").status()).isEqualTo(404);
    assertThat(model.requests).hasSize(3);
  }

  @Test
  void badQuestionsAreRefusedAndQuestionAndAnswerAreMasked() {
    connect("openai");
    assertThat(List.of(" ", "x".repeat(2001)))
        .allSatisfy(bad -> assertThat(ask(api, bad).refusal()).startsWith("400 question"));
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    script(model.saying("Write to bob@example.com"));
    assertThat(ask(api, "Is it ann@example.com?").ok().path("answer").asString())
        .startsWith("Write to")
        .doesNotContain("bob@");
    assertThat(model.requests).singleElement().asString().doesNotContain("ann@");
  }

  @Test
  void aFailureNamesItsCauseAfterAtMostOneRetry() {
    connect("openai");
    StandInModel.Answer busy = new StandInModel.Answer(429, Map.of(), Map.of("Retry-After", "0"));
    assertFails(busy, 2, "503 The provider answered 429: its rate limit is reached");
    assertFails(new StandInModel.Answer(429, Map.of(), Map.of("Retry-After", "60")), 1, "503 ");
    assertFails(
        model.failing(429, "insufficient_quota", "swap my ticket"),
        1,
        "502 The provider answered 429: the account has no credit left");
    assertThat(api.call("GET", "/integrations/" + integration).ok().path("lastError").asString())
        .contains("no credit");
    assertFails(model.ending("content_filter", ""), 1, "502 The model refused");
    assertFails(model.ending("length", "It"), 2, "502 The model's answer was cut off");
    assertFails(model.saying("{\"answer\": \"It"), 2, "502 The model's answer is not valid JSON");
    script(busy, model.saying(ANSWER));
    ask(api, "Why?").ok();

    assertFails(
        model.failing(404, "model_not_found", "swap my ticket"),
        1,
        "502 The provider answered 404: it has no model of this name");
    assertThat(api.call("GET", "/integrations/" + integration).ok().path("lastError").isNull())
        .as("a typo is not the connection's fault")
        .isTrue();
  }

  @Test
  void roundsTimeAndTokensAreBounded() {
    connect("openai");
    StandInModel.Answer calling = model.calling("list_issues", Map.of());
    assertFails(calling, 6, "502 The model still called tools after 6 rounds");
    assertThat(lastMessage()).contains("Give your answer now");

    model.answering(
        request -> {
          server.advance(Duration.ofSeconds(70));
          return calling;
        });
    assertThat(ask(api, "Why?").refusal()).startsWith("503 The model had no answer within 120 s");

    ObjectNode costly = Json.OWN.valueToTree(calling.body());
    costly.withObject("usage").put("prompt_tokens", DAILY_TOKENS);
    assertFails(
        StandInModel.Answer.of(200, costly),
        1,
        "502 The model had no answer within the 200000 tokens");
    assertFails(calling, 0, "503 Too few of this workspace's 300000 daily tokens");
  }

  @Test
  void fewQuestionsWaitAtOnceAndAnErasureMeanwhileLeavesNoAnswer() throws Exception {
    connect("openai");
    CompletableFuture<Void> release = new CompletableFuture<>();
    model.answering(request -> release.thenApply(released -> model.saying(ANSWER)).join());
    ExecutorService askers = Executors.newCachedThreadPool();
    try {
      CompletionService<Api.Reply> replies = new ExecutorCompletionService<>(askers);
      IntStream.range(0, 5).forEach(i -> replies.submit(() -> ask(api, "Why?")));
      assertThat(replies.take().get().refusal())
          .startsWith("503 This workspace already waits for 4");
      Browser.eventually(() -> assertThat(model.requests).isNotEmpty());
      api.post("/erasures", "{\"externalId\":\"chat\"}").ok();
      release.complete(null);
      for (int i = 0; i < 4; i++) {
        assertThat(replies.take().get().status()).isEqualTo(410);
      }
      assertThat(model.requests).as("equal questions share their calls").hasSize(1);
    } finally {
      release.complete(null);
      askers.shutdown();
    }
  }

  @Test
  void aGatewayToOpenAiGetsTheLimitUnderItsNewName() {
    connect("openai");
    var error = Map.of("error", Map.of("code", "unsupported_parameter", "param", "max_tokens"));
    model.answering(
        request ->
            request.has("max_tokens") ? StandInModel.Answer.of(400, error) : model.saying(ANSWER));
    ask(api, "Why?").ok();
    assertThat(model.requests.get(1).path("max_completion_tokens").asInt()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"openai", "anthropic"})
  void aConnectionIsTestedWithoutAChatAndNeverPulledFrom(String type) {
    connect(type);
    assertThat(test(integration)).startsWith("true The provider lists 1 model.");
    assertThat(test(model.connect(api, "/v1", "key")))
        .startsWith(type.equals("openai") ? "false The provider has no list" : "true");
    assertThat(test(model.connect(api, "", StandInModel.WRONG_KEY)))
        .isEqualTo("false The provider answered 401: it refuses the credentials");
    assertThat(
            api.post(
                    "/integrations",
                    "{\"type\":\"%s\",\"apiKey\":\"k\",\"baseUrl\":\"http://127.0.0.1/v1/messages\"}"
                        .formatted(type))
                .refusal())
        .startsWith("400 baseUrl must end before");
    assertThat(server.component(Puller.class).connections(workspaceId())).isEmpty();
    assertThat(api.withKey(null).post("/webhooks/" + integration, "{}").status()).isEqualTo(404);
    assertThat(model.requests).isEmpty();
  }

  @Test
  void aHostThatIsNoLongerAllowedIsAFaultOfSetUpAndAnUnsentCallIsFree() {
    connect("openai");
    ModelRequest request =
        new ModelRequest("m", "i", List.of(new ModelRequest.Asked("q")), List.of(), null, 10);
    Models strict =
        new Models(server.component(Integrations.class), new ProviderClient(OutboundHosts.NONE));
    ModelFailure notAllowed =
        Assertions.catchThrowableOfType(
            ModelFailure.class, () -> strict.ask(workspaceId(), integration, request));
    assertThat(notAllowed.kind()).isEqualTo(ModelFailure.Kind.SET_UP);
    assertThat(notAllowed.detail()).contains(OutboundHosts.SETTING);

    model.close();
    ModelFailure down =
        Assertions.catchThrowableOfType(
            ModelFailure.class,
            () -> server.component(Models.class).ask(workspaceId(), integration, request));
    assertThat(down.kind()).isEqualTo(ModelFailure.Kind.PASSING);
    assertThat(down.tokens()).contains(ModelReply.Tokens.NONE);
  }

  @Test
  void theTabNeedsAConnectionAndItsFormNeedsNoScript() {
    PageClient reader = PageClient.signedIn(server.keyOf(workspace, Scope.READ));
    String chat = Links.conversation(id);
    assertThat(reader.get(chat).text()).doesNotContain(chat + "/ask");
    connect("openai");
    assertThat(List.of(chat, chat + "/history"))
        .allSatisfy(page -> assertThat(reader.get(page).text()).contains(chat + "/ask"));
    assertThat(
            reader
                .post(chat + "/ask", "question", "Typed words", "integration", integration)
                .text())
        .contains("“Model” must be", "Typed words");

    api.importMessages("imported", user("Hello"), assistant("I cannot help.")).ok();
    String imported = Links.conversation(api.read("imported").path("id").asString());
    script(model.saying(ANSWER));
    assertThat(
            reader
                .post(
                    imported + "/ask", "question", "Why?", "integration", integration, "model", "m")
                .text())
        .contains(imported + "?message=2", "&lt;img src=x&gt;")
        .doesNotContain("href=\"https://example.com", "Go away");
  }

  @Test
  void aQuestionIsAskedInTheBrowserWhichRemembersTheModel() {
    connect("anthropic");
    script(model.saying(ANSWER));
    Browser browser =
        Browser.signedIn(api).open(Links.conversation(id)).follow(".tabs [href$='/ask']");
    browser.run(
        "document.addEventListener('submit', () => (sessionStorage.waiting = document.querySelector('#waiting').textContent))");
    browser.type("[name=question]", "Why?").type("[name=model]", "small").follow("#ask button");
    assertThat(browser.run("return sessionStorage.waiting")).isEqualTo("Waiting for the model…");
    assertThat(browser.text("#answer"))
        .contains("Written by a model", "It refused.", "cannot help", "440 tokens");
    PageLook look = new PageLook(browser);
    assertThat(look.accessibilityFaults()).isEmpty();
    look.onAPhone(() -> assertThat(look.scrollsSideways()).isFalse());

    browser.open(browser.find("#answer figure a").getDomAttribute("href"));
    assertThat(browser.text(".entry.target")).contains("cannot help");
    browser.follow(".tabs [href$='/ask']");
    assertThat(browser.find("[name=model]").getDomProperty("value")).isEqualTo("small");
    assertThat(browser.complaints()).isEmpty();
  }

  private void connect(String type) {
    model = new StandInModel(type);
    integration = model.connect(api);
  }

  private String workspaceId() {
    return server.component(Integrations.class).find(integration).orElseThrow().workspace();
  }

  private void script(StandInModel.Answer... answers) {
    Iterator<StandInModel.Answer> next = List.of(answers).iterator();
    model.answering(request -> next.next());
  }

  private void assertFails(StandInModel.Answer always, int calls, String refusal) {
    model.requests.clear();
    model.answering(request -> always);
    assertThat(ask(api, "Why?").refusal()).startsWith(refusal).doesNotContain("swap my ticket");
    assertThat(model.requests).hasSize(calls);
  }

  private Api.Reply ask(Api asker, String question) {
    return asker.post(
        "/conversations/" + id + "/questions",
        Json.OWN.writeValueAsString(
            Map.of("question", question, "integration", integration, "model", "m")));
  }

  private String lastMessage() {
    JsonNode messages = model.requests.get(model.requests.size() - 1).path("messages");
    return messages.get(messages.size() - 1).toString();
  }

  private String test(String connection) {
    JsonNode result = api.call("POST", "/integrations/" + connection + "/test").ok();
    return result.path("ok") + " " + result.path("detail").asString();
  }
}
