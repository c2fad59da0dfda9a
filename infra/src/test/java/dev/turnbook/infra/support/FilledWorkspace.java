package dev.turnbook.infra.support;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.identity.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** A workspace with something of every kind in it, and the ids by which routes could reach it. */
public final class FilledWorkspace {
  /** In every text of the workspace that a caller need not know in order to ask for it. */
  public static final String TEXT = "confidential";

  public static final String CHAT = "chat-of-the-first";
  public static final String USER = "user-of-the-first";

  public final Api api;
  public final String conversationId;
  public final List<String> ids = new ArrayList<>();

  /** Only the routes of suites, runs and results are tried with these, and with no others. */
  private final List<String> suiteIds;

  public FilledWorkspace(TestServer server) {
    JsonNode workspace =
        server
            .admin()
            .post("/workspaces", "{\"name\":\"%s %s\"}".formatted(TEXT, UUID.randomUUID()))
            .ok();
    api = server.admin().withKey(workspace.path("key").asString());
    TestSpan root = aTurn(CHAT, TEXT, TEXT).with("user.id", USER);
    TestSpan held = aTurn(null, TEXT, TEXT);
    api.send(
        root,
        root.tool(TEXT).failing(TEXT),
        held,
        aTurn("tested", TEXT, TEXT).with("voxli_test_id", "test-of-the-first"));
    api.importMessages(CHAT, user(TEXT)).ok();
    conversationId =
        api.importWith(CHAT, Map.of("metadata", Map.of("note", TEXT)), user(TEXT), assistant(TEXT))
            .ok()
            .path("id")
            .asString();
    api.call(
            "PUT",
            "/masking",
            "{\"patterns\":[{\"name\":\"%s\",\"regex\":\"zzz\"}]}".formatted(TEXT).getBytes(UTF_8))
        .ok();
    String keyId =
        api.post("/keys", "{\"name\":\"%s\",\"scopes\":[\"read\"]}".formatted(TEXT))
            .ok()
            .path("id")
            .asString();
    api.post(
            "/conversations/" + conversationId + "/scores",
            "{\"name\":\"%s\",\"value\":1}".formatted(TEXT))
        .ok();
    String memberId = PersonPages.addMember(api, "email", TEXT + "@example.com", Scope.READ);
    String receiptId =
        api.post("/erasures", "{\"externalId\":\"gone\",\"reference\":\"%s\"}".formatted(TEXT))
            .ok()
            .at("/request/id")
            .asString();
    SuiteApi suite = SuiteApi.create(api);
    suite.add("{'script':['%s']}", TEXT).ok();
    SuiteApi.Result result = suite.beginOne();
    result.play(TEXT);
    suiteIds = List.of(suite.id(), result.run(), result.id());
    ids.addAll(
        List.of(
            conversationId,
            api.get("/issues").ok().at("/items/0/id").asString(),
            memberId,
            receiptId,
            root.traceId(),
            held.traceId(),
            "test-of-the-first",
            CHAT,
            keyId,
            workspace.path("id").asString()));
  }

  /**
   * The route's path with each of the ids, whatever kind it takes, and the query that it requires.
   */
  public List<String> paths(Contract.Operation operation) {
    String query =
        operation
            .spec()
            .path("parameters")
            .valueStream()
            .filter(
                parameter ->
                    parameter.path("in").asString("").equals("query")
                        && parameter.path("required").asBoolean(false))
            .map(
                parameter ->
                    parameter.path("name").asString()
                        + '='
                        + parameter.at("/schema/enum/0").asString("1"))
            .collect(Collectors.joining("&"));
    return (operation.path().matches("/(suites|runs|results).*") ? suiteIds : ids)
        .stream()
            .map(
                id ->
                    operation.path().replaceAll("\\{\\w+}", id)
                        + (query.isEmpty() ? "" : '?' + query))
            .distinct()
            .toList();
  }

  /** What its own admin is answered, on every route that reading does not itself change. */
  public Map<String, String> answers() {
    api.get("/stats").ok();
    Map<String, String> answers = new TreeMap<>();
    Contract.operations().stream()
        .filter(operation -> operation.method().equals("GET") && operation.scope() != null)
        .filter(
            operation ->
                !operation.path().matches("/metrics|/changes|/events|/audit/access|.*/evidence"))
        .flatMap(operation -> paths(operation).stream())
        .forEach(path -> answers.put(path, api.call("GET", path).text()));
    return answers;
  }
}
