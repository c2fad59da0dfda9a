package dev.turnbook.api.http;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Contract;
import dev.turnbook.infra.support.FilledWorkspace;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

class AccessTest {
  private static final List<Scope> SCOPES =
      List.of(Scope.INGEST, Scope.READ, Scope.REVIEW, Scope.TEST, Scope.ADMIN);
  private static final TestServer server = TestServer.shared();
  private static final Map<Scope, Api> firstsKeys = new EnumMap<>(Scope.class);
  private static FilledWorkspace first;
  private static Api revoked;
  private static Map<String, String> answersBefore;

  @BeforeAll
  static void fillAWorkspace() {
    first = new FilledWorkspace(server);
    Function<String, JsonNode> make =
        scope ->
            first
                .api
                .post(
                    "/keys",
                    "{\"name\":\"%s\",\"scopes\":[\"%s\"]}".formatted(UUID.randomUUID(), scope))
                .ok();
    SCOPES.forEach(
        scope ->
            firstsKeys.put(
                scope, first.api.withKey(make.apply(scope.label()).path("key").asString())));
    JsonNode key = make.apply("admin");
    first.api.call("DELETE", "/keys/" + key.path("id").asString()).ok();
    revoked = first.api.withKey(key.path("key").asString());
    answersBefore = first.answers();
    assertThat(answersBefore.get("/conversations/" + first.conversationId))
        .contains(FilledWorkspace.TEXT);
  }

  @AfterAll
  static void nothingOfItChanged() {
    assertThat(first.answers()).isEqualTo(answersBefore);
  }

  static Stream<Contract.Operation> guardedOperations() {
    return Contract.operations().stream().filter(operation -> operation.scope() != null);
  }

  @Test
  void theOpenApiDocumentHasExactlyTheServersRoutes() {
    List<String> routes =
        server.component(RequestMappingHandlerMapping.class).getHandlerMethods().keySet().stream()
            .flatMap(
                route ->
                    route.getPatternValues().stream()
                        .filter(path -> !path.equals("/") && !path.startsWith("/app"))
                        .map(
                            path ->
                                route.getMethodsCondition().getMethods().iterator().next()
                                    + " "
                                    + path))
            .toList();

    assertThat(Contract.operations())
        .map(operation -> operation.method() + ' ' + operation.path())
        .containsExactlyInAnyOrderElementsOf(routes);
    assertThat(server.admin().withKey(null).call("GET", "/openapi.json").ok())
        .isEqualTo(Contract.DOCUMENT);
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("guardedOperations")
  void aRouteGivesNothingWithoutItsDocumentedScope(Contract.Operation operation) {
    for (String path : first.paths(operation)) {
      for (String key : new String[] {null, "wrong", revoked.key()}) {
        assertThat(statusOfEmptyHanded(first.api.withKey(key), operation, path, ""))
            .as(path)
            .isEqualTo(401);
      }
      firstsKeys.forEach(
          (scope, api) -> {
            if (!allows(scope, operation)) {
              assertThat(statusOfEmptyHanded(api, operation, path, ""))
                  .as("%s with %s", path, scope)
                  .isEqualTo(403);
            }
          });
    }
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("guardedOperations")
  void aRouteGivesAnotherWorkspaceNothing(Contract.Operation operation) {
    for (Scope scope : SCOPES) {
      // A new one each time, since some routes store the id that they are given.
      Api other = server.keyOf(UUID.randomUUID().toString(), scope);
      for (String path : first.paths(operation)) {
        for (String body :
            operation.spec().has("requestBody") ? bodiesThatNameTheFirst() : List.of("")) {
          int status = statusOfEmptyHanded(other, operation, path, body);
          assertThat(status == 403)
              .as("%s with %s", path, scope)
              .isEqualTo(!allows(scope, operation) || path.equals("/metrics"));
          assertThat(status).as(path).isLessThan(500).isNotEqualTo(401);
          if (operation.method().equals("GET") && operation.path().contains("{")) {
            assertThat(status).as(path).isIn(400, 403, 404);
          }
        }
      }
    }
  }

  private static boolean allows(Scope scope, Contract.Operation operation) {
    return operation.scopes().contains(scope.label())
        || (scope == Scope.REVIEW && operation.scopes().contains("read"))
        || (scope == Scope.ADMIN && !operation.scope().equals("operator"));
  }

  private static List<String> bodiesThatNameTheFirst() {
    return List.of(
        "{}",
        "{\"externalId\":\"%s\"}".formatted(FilledWorkspace.CHAT),
        "{\"externalId\":\"%s\",\"messages\":[]}".formatted(FilledWorkspace.CHAT),
        "{\"userId\":\"%s\"}".formatted(FilledWorkspace.USER),
        "{\"conversationId\":\"%s\"}".formatted(first.conversationId));
  }

  /** An answer may repeat an id that the request gave, and no other. */
  private static int statusOfEmptyHanded(
      Api api, Contract.Operation operation, String path, String body) {
    Api.Reply reply = api.call(operation.method(), path, body.getBytes(UTF_8));
    assertThat(reply.text()).as(path).doesNotContain(FilledWorkspace.TEXT);
    assertThat(first.ids)
        .as(path)
        .noneMatch(id -> reply.text().contains(id) && !(path + body).contains(id));
    return reply.status();
  }

  @Test
  void workspacesShareNothing() {
    Api ours = server.newWorkspace();
    Api theirs = server.newWorkspace();
    TestSpan root = aTurn("chat", "ours", "a");
    ours.send(root);
    ours.call("PUT", "/tests/run").ok();

    for (String path :
        List.of(
            "/conversations/" + ours.read("chat").path("id").asString(),
            "/traces/" + root.traceId(),
            "/tests/run")) {
      assertThat(theirs.get(path).status()).as(path).isEqualTo(404);
    }
    theirs.send(root.laterCopy().saying("theirs", "b"));
    assertThat(List.of(exchanges(ours.read("chat")), exchanges(theirs.read("chat"))))
        .containsExactly(List.of("ours>a"), List.of("theirs>b"));
  }

  @Test
  void unknownRoutesAndMethodsAreProblemsToo() {
    assertThat(server.admin().call("GET", "/nothing").refusal())
        .startsWith("404")
        .contains("/nothing");
    assertThat(server.admin().call("PATCH", "/stats").refusal())
        .startsWith("405")
        .contains("PATCH");
  }

  @Test
  void whatTomcatRefusesIsAProblemToo() {
    assertThat(server.admin().call("GET", "/tests/%00").refusal())
        .startsWith("400")
        .contains("percent-encode");
  }

  @Test
  void acceptPlaysNoPart() {
    Api.Reply reply =
        server.newWorkspace().call("GET", "/stats", new byte[0], "Accept", "application/yaml");
    assertThat(reply.header("Content-Type")).isEqualTo("application/json");
  }
}
