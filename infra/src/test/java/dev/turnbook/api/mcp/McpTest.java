package dev.turnbook.api.mcp;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Contract;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

class McpTest {
  private static final String PING = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private final Assistant assistant = new Assistant(api);

  private final Logger root = (Logger) LoggerFactory.getLogger("ROOT");
  private final ListAppender<ILoggingEvent> serverLog = new ListAppender<>();

  @BeforeEach
  void listenToTheLog() {
    serverLog.start();
    root.addAppender(serverLog);
  }

  @AfterEach
  void disconnect() {
    root.detachAppender(serverLog);
    assistant.close();
  }

  /** A traced turn with a failed tool, under a transcript that says something else. */
  private String fill() {
    TestSpan turn = aTurn("secret-chat", "secret refund", "Yes, in full.");
    api.send(turn, turn.tool("refund_order").failing("timed out"));
    return api.importWith(
            "secret-chat",
            Map.of("metadata", Map.of("plan", "secret-plan")),
            user("secret refund"),
            assistant("Yes, half."))
        .ok()
        .path("id")
        .asString();
  }

  @Test
  void itDescribesToolsThatOnlyRead() {
    assertThat(assistant.client.initialize().instructions()).contains("stored data", "24000 bytes");
    var tools = assistant.client.listTools().tools();
    assertThat(tools)
        .map(tool -> tool.name())
        .containsExactlyInAnyOrder(
            "find_conversation",
            "search_conversations",
            "read_conversation",
            "read_turn",
            "read_value",
            "read_history",
            "diff_versions",
            "list_failures",
            "list_issues",
            "get_issue",
            "get_analytics",
            "get_agreement",
            "compare_groups");
    assertThat(tools)
        .allMatch(
            tool -> tool.annotations().readOnlyHint() && !tool.annotations().destructiveHint());
    JsonNode search =
        Json.OWN.valueToTree(
            tools.stream()
                .filter(tool -> tool.name().equals("search_conversations"))
                .findFirst()
                .orElseThrow());
    assertThat(search.at("/inputSchema/properties").propertyNames())
        .containsExactlyInAnyOrderElementsOf(
            Contract.DOCUMENT
                .at("/paths/~1conversations/get/parameters")
                .valueStream()
                .map(
                    each ->
                        each.path(each.has("name") ? "name" : "$ref")
                            .asString()
                            .replaceAll(".*/|\\.<key>", ""))
                .filter(name -> !name.equals("consistent"))
                .toList());
  }

  @Test
  void anAssistantGoesFromAChatIdToTheCause() {
    String id = fill();
    JsonNode found = assistant.call("find_conversation", "externalId", "secret-chat");
    assertThat(found).isEqualTo(assistant.call("read_conversation", "conversationId", id));
    assertThat(found.at("/summary/metadata/plan").asString()).isEqualTo("secret-plan");
    assertThat(found.at("/items/1/parts/0/content").asString()).isEqualTo("Yes, half.");
    assertThat(found.at("/items/2/assistant").asString()).isEqualTo("Yes, in full.");

    JsonNode turn =
        assistant.call(
            "read_turn", "conversationId", id, "turn", found.at("/items/2/turn").asString());
    assertThat(turn.at("/steps/0/error").asString()).isEqualTo("timed out");
    JsonNode group = assistant.call("list_failures", "q", "refund").at("/items/0");
    assertThat(group.path("name").asString()).isEqualTo("refund_order");
    assertThat(
            assistant.call(
                "read_turn",
                "conversationId",
                id,
                "traceId",
                group.at("/examples/0/traceId").asString(),
                "spanId",
                group.at("/examples/0/spanId").asString()))
        .isEqualTo(turn);

    JsonNode hit =
        assistant
            .call(
                "search_conversations",
                "q",
                "half",
                "differs",
                true,
                "metadata",
                Map.of("plan", "secret-plan"))
            .at("/items/0");
    assertThat(hit.path("id").asString()).isEqualTo(id);
    assertThat(hit.path("snippet").asString()).contains("half");
    assertThat(
            assistant
                .call("search_conversations", "metadata", Map.of("plan", "other"))
                .get("items"))
        .isEmpty();

    List<JsonNode> events =
        Assistant.joined(
            assistant.pages("read_history", "conversationId", id, "limit", 1), "items");
    assertThat(events)
        .map(event -> event.path("type").asString())
        .startsWith("chat-opened")
        .endsWith("built-transcript-replaced");
    assertThat(
            assistant
                .call("diff_versions", "conversationId", id, "from", events.size() - 1)
                .toString())
        .contains("\"changed\"", "Yes, in full.", "Yes, half.", "secret-plan");
  }

  @Test
  void anotherWorkspaceAndAnErasureLeaveNothingToRead() {
    String id =
        api.importMessages("chat", user("private ".repeat(2000))).ok().path("id").asString();
    String ref =
        assistant.call("read_conversation", "conversationId", id).findValue("ref").asString();
    Function<Assistant, List<String>> refusals =
        reader ->
            List.of(
                reader.refusal("find_conversation", "externalId", "chat"),
                reader.refusal("read_conversation", "conversationId", id),
                reader.refusal("read_turn", "conversationId", id, "turn", "from_0"),
                reader.refusal("read_value", "ref", ref),
                reader.refusal("diff_versions", "conversationId", id, "from", 0));
    fill();
    try (Assistant other = new Assistant(server.newWorkspace())) {
      assertThat(refusals.apply(other)).allMatch(text -> text.startsWith("No conversation has"));
      assertThat(other.refusal("read_history", "conversationId", id))
          .startsWith("No conversation has");
      assertThat(other.call("search_conversations").get("items")).isEmpty();
      assertThat(other.call("list_failures").get("items")).isEmpty();
    }
    api.call("DELETE", "/conversations/" + id).ok();
    assertThat(refusals.apply(assistant)).containsOnly("The conversation was erased");
  }

  @Test
  void theRouteRefusesAsTheOthersDo() {
    try (Assistant stranger = new Assistant(api.withKey("wrong"))) {
      assertThatThrownBy(stranger.client::initialize).hasStackTraceContaining("Authorization");
    }
    assertThat(api.withKey("wrong").post("/mcp", PING).status()).isEqualTo(401);
    assertThat(server.keyOf(UUID.randomUUID().toString(), Scope.INGEST).post("/mcp", PING).status())
        .isEqualTo(403);
    assertThat(api.post("/mcp", PING).ok().has("result")).isTrue();
    assertThat(api.call("GET", "/mcp").status()).isEqualTo(405);
    assertThat(api.post("/mcp", PING + " ".repeat(10 << 20)).status()).isEqualTo(413);
    assertThat(api.post("/mcp", "[" + PING + "]").refusal()).startsWith("400 The body must be one");
    assertThat(api.post("/mcp", PING, "MCP-Protocol-Version", "1999").refusal())
        .startsWith("400 MCP-Protocol-Version must be");
  }

  @Test
  void aToolErrorNamesItsCause() {
    String id = fill();
    assertThat(assistant.refusal("find_conversation")).isEqualTo("externalId is missing");
    assertThat(assistant.refusal("search_conversations", "query", "x"))
        .startsWith("\"query\" is no argument");
    assertThat(assistant.refusal("search_conversations", "q", List.of("x")))
        .startsWith("q must be a string");
    assertThat(assistant.refusal("search_conversations", "q", "x".repeat(9000)))
        .contains("longer than");
    assertThat(assistant.refusal("search_conversations", "limit", 0)).startsWith("limit must be");
    assertThat(assistant.refusal("list_failures", "from", "yesterday")).startsWith("from ");
    assertThat(assistant.refusal("read_conversation", "conversationId", "chat-1"))
        .contains("find_conversation");
    assertThat(assistant.refusal("read_conversation", "conversationId", id, "cursor", "x"))
        .startsWith("cursor is not");
    assertThat(assistant.refusal("read_turn", "conversationId", id))
        .isEqualTo("Give either turn or traceId");
    assertThat(assistant.refusal("read_turn", "conversationId", id, "turn", "7"))
        .contains("no such turn");
    assertThat(assistant.refusal("diff_versions", "conversationId", id, "from", 99))
        .contains("latest version");
    assertThat(assistant.refusal("read_value", "ref", "x")).startsWith("ref is not");
  }

  @Test
  void eachCallIsInTheAccessLogAndNothingTypedInAnyLog() {
    String id = fill();
    assistant.client.listTools();
    assistant.call("find_conversation", "externalId", "secret-chat");
    assistant.call("search_conversations", "q", "secret refund");
    assistant.call("list_failures");
    assistant.call("read_history", "conversationId", id);
    assistant.refusal("read_conversation", "conversationId", "secret-chat");
    assistant.refusal("search_conversations", "secret", 1);
    for (String rest :
        List.of(
            "\"secret\"",
            "\"tools/call\",\"params\":\"secret\"",
            "\"tools/call\",\"params\":{\"name\":\"secret\"}",
            "\"tools/call\",\"params\":{\"name\":\"read_turn\",\"_meta\":\"secret\"}",
            "\"initialize\",\"params\":\"secret\"")) {
      assertThat(api.post("/mcp", PING.replace("\"ping\"", rest)).ok().at("/error/code").asInt())
          .as(rest)
          .isIn(-32601, -32602);
    }

    assertThat(api.accesses("conversationId=" + id))
        .containsExactlyInAnyOrder(
            "search MCP find_conversation 200",
            "search MCP search_conversations 200",
            "list MCP list_failures 200",
            "read MCP read_history 200");
    assertThat(api.accesses("value=secret-chat"))
        .containsExactlyInAnyOrder(
            "search MCP find_conversation 200", "read MCP read_conversation 400");
    assertThat(api.accesses("value=refund")).containsExactly("search MCP search_conversations 200");
    assertThat(api.accesses("")).hasSize(6);
    assertThat(api.call("GET", "/audit/access").text()).doesNotContain("secret");
    assertThat(serverLog.list)
        .noneMatch(
            line ->
                line.getFormattedMessage().contains("secret") || line.getThrowableProxy() != null);
  }

  @Test
  void aPageOfAnotherOriginIsRefused() {
    Api own = TestServer.shared().newWorkspace();
    String ping = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"ping\"}";

    assertThat(own.post("/mcp", ping, "Origin", "https://elsewhere.example").status())
        .isEqualTo(403);
    assertThat(own.post("/mcp", ping, "Origin", "http://localhost:6274").status()).isEqualTo(200);
  }
}
