package dev.turnbook.webapp.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.FilledWorkspace;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PersonPages;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Walks every page and form, as {@code AccessTest} walks the API. */
class PageAccessTest {
  private static final Set<String> OPEN =
      Set.of("/app", "/app/sign-in", "/app/sign-on", "/app/sign-on/callback");

  /** Stated apart from the pages' own annotations. Any other page needs an admin. */
  private static final Pattern FOR_READERS =
      Pattern.compile(
          "GET /app/(conversations(/\\{id}(/(version|history|diff|evidence))?)?|traces/.*|overview.*|issues.*|agreement|tests?.*|alerts/.*"
              + "|audit/(imports(/export)?|proof)|first-trace(/arrival)?|account|\\{section.*)"
              + "|GET /app/suites(?!.*/new-case).*"
              + "|POST /app/(sign-out|account/workspace|audit/proof/verify)"
              + "|(GET|POST) /app/conversations/\\{id}/ask"
              + "|GET /app/(runs|results)/.*");

  private static final Pattern FOR_REVIEWERS =
      Pattern.compile(
          "/app/issues.*|/app/runs/.*|/app/suites(?!/personas).*|/app/(conversations/\\{id}/)?review.*");
  private static final String FOR_THE_OPERATOR = "/app/settings/rebuilds";

  private static final TestServer server = TestServer.shared();
  private static FilledWorkspace first;
  private static Map<String, String> answersBefore;

  record Route(String method, String path) {
    Api.Reply call(PageClient client, String id) {
      String address = path.replaceAll("\\{.*?}|\\*\\*", id);
      return method.equals("GET")
          ? client.get(address)
          : client.post(address, "workspace", id, "by", "userId", "value", id, "confirmed", "true");
    }

    boolean admits(Scope scope) {
      return scope == Scope.ADMIN
          ? !path.startsWith(FOR_THE_OPERATOR)
          : FOR_READERS.matcher(toString()).matches()
              || (scope == Scope.REVIEW && FOR_REVIEWERS.matcher(path).matches());
    }

    @Override
    public String toString() {
      return method + ' ' + path;
    }
  }

  @BeforeAll
  static void fillAWorkspace() {
    first = new FilledWorkspace(server);
    answersBefore = first.answers();
  }

  @AfterAll
  static void nothingOfItChanged() {
    assertThat(first.answers()).isEqualTo(answersBefore);
  }

  static Stream<Route> guardedRoutes() {
    return server
        .component(RequestMappingHandlerMapping.class)
        .getHandlerMethods()
        .keySet()
        .stream()
        .flatMap(
            route ->
                route.getPatternValues().stream()
                    .filter(path -> path.startsWith("/app") && !OPEN.contains(path))
                    .map(
                        path ->
                            new Route(
                                route.getMethodsCondition().getMethods().iterator().next().name(),
                                path)));
  }

  @Test
  void everyPageNeedsASessionAndEveryFormItsToken() {
    PageClient stranger = PageClient.signedOut(first.api);
    PageClient withoutToken =
        new PageClient(first.api.url(), PageClient.signedIn(server.admin()).cookie(), "wrong");
    guardedRoutes()
        .forEach(
            route -> {
              assertThat(route.call(stranger, first.conversationId).header("Location"))
                  .as(route::toString)
                  .startsWith("/app/sign-in");
              if (route.method.equals("POST")) {
                assertThat(route.call(withoutToken, "x").status())
                    .as(route::toString)
                    .isEqualTo(403);
              }
            });
  }

  @ParameterizedTest
  @EnumSource(names = {"READ", "REVIEW", "ADMIN"})
  void aPageGivesNothingWithoutItsScope(Scope scope) {
    FilledWorkspace own = new FilledWorkspace(server);
    String key =
        own.api
            .post("/keys", "{\"name\":\"k\",\"scopes\":[\"%s\"]}".formatted(scope.label()))
            .ok()
            .path("key")
            .asString();
    for (PageClient client :
        List.of(PersonPages.signedIn(own.api, scope), PageClient.signedIn(own.api.withKey(key)))) {
      guardedRoutes()
          .filter(route -> !route.admits(scope))
          .forEach(
              route -> {
                Api.Reply reply = route.call(client, own.conversationId);
                assertThat(reply.status()).as(route::toString).isEqualTo(403);
                assertThat(reply.text()).as(route::toString).doesNotContain(FilledWorkspace.CHAT);
              });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"READ", "ADMIN"})
  void aPageGivesAnotherWorkspacesPersonNothing(Scope scope) {
    PageClient person = PersonPages.signedIn(server.newWorkspace(), scope);
    List<Route> routes =
        guardedRoutes()
            .filter(route -> route.admits(scope) && !route.path.endsWith("/sign-out"))
            .toList();
    for (Route route : routes) {
      boolean takesId = route.path.contains("{") || route.method.equals("POST");
      for (String id : takesId ? first.ids : List.of("")) {
        Api.Reply reply = route.call(person, id);
        String text = reply.text() + reply.header("Location");
        assertThat(reply.status()).as(route::toString).isLessThan(500).isNotEqualTo(403);
        assertThat(text).as(route::toString).doesNotContain(FilledWorkspace.TEXT, "/app/sign-in");
        assertThat(first.ids)
            .as(route::toString)
            .noneMatch(any -> text.contains(any) && !any.equals(id));
      }
    }
  }
}
