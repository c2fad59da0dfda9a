package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.conversation.search.Terms;
import dev.turnbook.query.readmodel.ReadModel;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** What the list's filters, orders and search must do on every read model. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class FindingContract {
  private static final Map<String, Object> LONG_AGO = Map.of("startedAt", "2026-01-01T00:00:00Z");

  private TestServer server;
  private Api api;

  abstract Map<String, String> engines();

  @BeforeAll
  void startServer(@TempDir Path folder) {
    server = new TestServer(folder, engines());
  }

  @AfterAll
  void stopServer() {
    server.close();
  }

  @BeforeEach
  void takeWorkspace() {
    api = server.newWorkspace();
  }

  @Test
  void filtersByToolModelAndFailedStep() {
    TestSpan recovered = aTurn("recovered", "q", "a").atMinute(2);
    TestSpan fine = aTurn("fine", "q", "a").atMinute(1);
    api.send(
        recovered,
        recovered.tool("pay").failing("Declined"),
        fine,
        fine.tool("look"),
        modelCall(fine, "small", "0.1"),
        aTurn("bare", "q", "a"));
    importToolResult("imported", "pay", "Error: no funds");

    assertThat(api.listed("tool=pay")).containsExactly("recovered", "imported");
    assertThat(api.listed("model=small")).containsExactly("fine");
    assertThat(api.listed("model=small&tool=pay")).isEmpty();
    assertThat(api.listed("failedStep=true")).containsExactly("recovered", "imported");
    assertThat(api.listed("failedStep=false")).containsExactly("fine", "bare");
  }

  @Test
  void filtersByBeingImportedMoreThanOnce() {
    api.send(aTurn("built", "q", "a"), aTurn("once", "q", "a"));
    api.importMessages("once", user("q")).ok();
    List.of("q", "q").forEach(text -> api.importMessages("same", user(text)).ok());
    List.of("q", "r", "s").forEach(text -> api.importMessages("edited", user(text)).ok());

    assertThat(api.listed("reimported=true")).containsExactlyInAnyOrder("same", "edited");
    assertThat(api.listed("reimported=false")).containsExactlyInAnyOrder("built", "once");
    assertThat(item("edited").path("importCount").asInt()).isEqualTo(3);
    assertThat(api.get("/analytics?reimported=true").ok().at("/total/conversations").asInt())
        .isEqualTo(2);
  }

  @Test
  void sortsTheGreatestFirstAndThoseWithoutAValueLast() {
    TestSpan dear = aTurn("dear", "q", "a").atMinute(1).lasting(Duration.ofSeconds(5));
    TestSpan slow = aTurn("slow", "q", "a").atMinute(2);
    api.send(
        dear,
        modelCall(dear, "own", "10"),
        slow,
        modelCall(slow, "own", "9.5"),
        aTurn("slow", "r", "b").atMinute(4).lasting(Duration.ofSeconds(1)));
    api.importWith(
            "untimed", LONG_AGO, user("1"), assistant("a"), user("2"), assistant("b"), user("3"))
        .ok();

    assertThat(ListPages.chats(api, "limit=1&sort=cost"))
        .containsExactly("dear", "slow", "untimed");
    assertThat(ListPages.chats(api, "limit=1&sort=duration"))
        .containsExactly("slow", "dear", "untimed");
    assertThat(ListPages.chats(api, "limit=1&sort=turns"))
        .containsExactly("untimed", "slow", "dear");
    assertThat(ListPages.chats(api, "limit=1&sort=start"))
        .containsExactly("slow", "dear", "untimed");
    assertThat(item("slow").path("durationMs").asLong()).isEqualTo(121_000);
    assertThat(item("untimed").path("durationMs").isNull()).isTrue();
    assertThat(item("untimed").path("countedTurns").asInt()).isEqualTo(3);
  }

  @Test
  void anImportLastsFromItsFirstExchangeToItsLast() {
    api.post(
            "/conversations",
            """
            {"externalId": "timed", "startedAt": "2026-01-01T00:00:00Z", "messages": [
              {"role": "user", "timestamp": "2026-12-01T10:00:00Z", "parts": [{"type": "text", "content": "q"}]},
              {"role": "assistant", "parts": [{"type": "text", "content": "a"}]},
              {"role": "user", "timestamp": "2026-12-01T10:01:00Z", "parts": [{"type": "text", "content": "r"}]}]}""")
        .ok();

    assertThat(item("timed").path("durationMs").asLong()).isEqualTo(60_000);
  }

  @Test
  void sortedPagesOfASearchRunThroughTiesWithoutGapOrRepeat() {
    api.send(
        IntStream.range(0, 200)
            .mapToObj(
                n ->
                    aTurn("c" + n, n % 2 == 0 ? "red fox" : "fox red", "a")
                        .atMinute(n)
                        .lasting(Duration.ofSeconds(1 + n % 7)))
            .toArray(TestSpan[]::new));

    assertThat(ListPages.chats(api, "sort=duration&limit=9&q=" + Api.escape("\"red fox\"")))
        .isEqualTo(
            IntStream.range(0, 200)
                .filter(n -> n % 2 == 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingInt(n -> -(n % 7)).thenComparing(n -> -n))
                .map(n -> "c" + n)
                .toList());
    String cursor = api.get("/conversations?sort=duration").ok().path("nextCursor").asString();
    assertThat(api.get("/conversations?sort=turns&cursor=" + cursor).refusal())
        .contains("cursor is not");
    assertThat(api.get("/conversations?sort=price").refusal())
        .contains("sort must be start, cost, duration, turns or attention");
  }

  @Test
  void searchReadsToolResultsAndErrorsAndSaysWhere() {
    TestSpan first = aTurn("traced", "Where is my parcel?", "Let me see");
    TestSpan second = aTurn("traced", "And?", "Sorry").atMinute(1);
    api.send(
        first,
        returning(first, "track", "{\"depot\":\"Ghent\",\"notes\":[\"left\\nyesterday\"]}"),
        second,
        second.tool("refund").failing("Card was declined"));
    importToolResult("failing", "pay", "Error: no funds");
    importToolResult("answering", "stock", "{\"shelf\": \"Delta\"}");

    assertThat(snippets("yesterday"))
        .containsExactly("Result of track: depot: Ghent, notes: left\nyesterday");
    assertThat(snippets("\"was declined\"")).containsExactly("Error of refund: Card was declined");
    assertThat(snippets("declined ghent parcel")).containsExactly("Where is my parcel?");
    assertThat(snippets("was")).containsExactly("Error of refund: Card was declined");
    assertThat(snippets("funds")).containsExactly("Error of pay: Error: no funds");
    assertThat(snippets("delta")).containsExactly("Result of stock: shelf: Delta");
    assertThat(snippets("\"declined card\"")).isEmpty();
    assertThat(api.get("/analytics?q=ghent").ok().at("/total/turns").asInt()).isEqualTo(2);

    api.importMessages("traced", user("Without its tools")).ok();
    assertThat(snippets("ghent without")).containsExactly("Without its tools");
    assertThat(snippets("ghent parcel")).isEmpty();
  }

  @Test
  void onlyTheStartOfAHugeResultIsSearched() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root, returning(root, "read", "early " + "hay ".repeat(500_000) + "late"));

    assertThat(snippets("early")).singleElement().asString().hasSizeLessThan(100);
    assertThat(snippets("late")).isEmpty();
  }

  @Test
  void aResultBesideWordsThatAreTooLongToIndexIsFound() {
    TestSpan root = aTurn("chat", "hay ".repeat(130_000), "a");
    api.send(root, returning(root, "read", "needle"));

    assertThat(snippets("needle")).containsExactly("Result of read: needle");
  }

  @Test
  void searchFindsAChatByEitherIdInItsOwnWorkspace() {
    api.send(aTurn("Ticket 7/b", "q", "a"), aTurn("---", "q", "a"));
    String id = item("Ticket 7/b").path("id").asString();

    assertThat(snippets(" Ticket 7/b ")).containsExactly("Chat id: Ticket 7/b");
    assertThat(snippets("\"---\"")).containsExactly("Chat id: ---");
    assertThat(snippets(id.toUpperCase(Locale.ROOT))).containsExactly("Conversation id: " + id);
    assertThat(snippets("Ticket")).isEmpty();
    assertThat(api.listed("source=imported&q=" + id)).isEmpty();
    assertThat(server.newWorkspace().listed("q=" + id)).isEmpty();
  }

  @Test
  void erasureAndExpiryTakeToolTextOutOfTheIndex() {
    TestSpan erased = aTurn("erased", "q", "a");
    TestSpan expiring = aTurn("expiring", "q", "a");
    api.send(
        erased,
        returning(erased, "look", "amber"),
        expiring,
        returning(expiring, "look", "basalt").failing("cobalt"));
    importToolResult("imported", "look", "dolomite");
    String id = item("erased").path("id").asString();
    ReadModel readModel = server.component(ReadModel.class);
    Terms terms = new Terms(readModel.read(rows -> rows.header(id)).orElseThrow().workspace());
    Supplier<List<String>> indexed =
        () ->
            Stream.of("amber", "basalt", "cobalt", "dolomite")
                .filter(
                    word ->
                        !readModel
                            .read(rows -> rows.chatsWithTerm(terms.ofWord(word).orElseThrow(), 1))
                            .isEmpty())
                .toList();
    assertThat(indexed.get()).hasSize(4);

    api.call("DELETE", "/conversations/" + id).ok();
    assertThat(indexed.get()).containsExactly("basalt", "cobalt", "dolomite");
    assertThat(api.listed("q=erased")).isEmpty();

    api.call("PUT", "/retention", "{\"traceDays\": 1, \"transcriptDays\": 1}".getBytes(UTF_8)).ok();
    server.advance(Duration.ofDays(3));
    await().atMost(Duration.ofSeconds(30)).until(() -> indexed.get().isEmpty());
  }

  @Test
  void aDiffHasTheScoresThatWereAddedChangedOrRemoved() {
    api.send(aTurn("chat", "q", "a"));
    String path = "/conversations/" + item("chat").path("id").asString();
    api.post(path + "/scores", "{\"name\":\"kept\",\"value\":1}").ok();
    api.post(path + "/scores", "{\"name\":\"tone\",\"label\":\"rude\"}").ok();
    long before = item("chat").path("version").asLong();
    api.post(path + "/scores", "{\"name\":\"tone\",\"label\":\"kind\"}").ok();
    api.post(path + "/scores", "{\"name\":\"solved\",\"value\":0}").ok();

    assertThat(scoreChanges(path + "/diff?from=" + before))
        .containsExactly("tone rude > tone kind", "> solved");
    assertThat(scoreChanges(path + "/diff?from=%d&to=%d".formatted(before + 2, before + 1)))
        .containsExactly("solved >");
  }

  private List<String> scoreChanges(String path) {
    Function<JsonNode, String> words =
        score -> (score.path("name").asString("") + ' ' + score.path("label").asString("")).strip();
    return api.get(path)
        .ok()
        .path("scores")
        .valueStream()
        .map(
            change ->
                (words.apply(change.path("before")) + " > " + words.apply(change.path("after")))
                    .strip())
        .toList();
  }

  private static TestSpan modelCall(TestSpan root, String model, String cost) {
    return root.child("chat")
        .with("gen_ai.operation.name", "chat")
        .with("gen_ai.request.model", model)
        .with("gen_ai.usage.cost", cost);
  }

  private static TestSpan returning(TestSpan root, String tool, String result) {
    return root.child("execute_tool")
        .with("gen_ai.operation.name", "execute_tool")
        .with("gen_ai.tool.name", tool)
        .with("gen_ai.tool.call.result", result);
  }

  private void importToolResult(String chat, String tool, String result) {
    Part call = new Part.ToolCall("1", tool, Json.OWN.createObjectNode());
    Part answer = new Part.ToolCallResponse("1", StringNode.valueOf(result));
    api.importWith(
            chat,
            LONG_AGO,
            user("q"),
            new Message(Role.ASSISTANT, List.of(call)),
            new Message(Role.TOOL, List.of(answer)))
        .ok();
  }

  private JsonNode item(String chat) {
    return api.get("/conversations?externalId=" + Api.escape(chat)).ok().at("/items/0");
  }

  private List<String> snippets(String q) {
    return api.get("/conversations?q=" + Api.escape(q))
        .ok()
        .path("items")
        .valueStream()
        .map(item -> item.path("snippet").asString())
        .toList();
  }
}
