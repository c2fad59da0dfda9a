package dev.turnbook.infra.api;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Contract;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

class AccessTest {
  private final TestServer server = TestServer.shared();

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
  void aRouteNeedsAKeyWithItsDocumentedScope(Contract.Operation operation) {
    String path = operation.path().replaceAll("\\{\\w+}", "1".repeat(32));
    Function<Api, Integer> status = api -> api.call(operation.method(), path).status();

    assertThat(status.apply(server.admin().withKey(null))).as(path).isEqualTo(401);
    assertThat(status.apply(server.admin().withKey("wrong"))).as(path).isEqualTo(401);
    for (Scope scope : List.of(Scope.INGEST, Scope.READ, Scope.ADMIN)) {
      boolean allowed =
          operation.scope().equals(scope.label())
              || (scope == Scope.ADMIN && !operation.scope().equals("operator"));
      assertThat(status.apply(server.keyOf("scopes", scope)) == 403)
          .as("%s with %s", path, scope)
          .isEqualTo(!allowed);
    }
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
