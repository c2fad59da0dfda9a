package dev.turnbook.application.access.log;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.quality.judges.JudgeClient;
import dev.turnbook.shared.identity.Needs;
import dev.turnbook.shared.identity.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Finds the routes by itself, so a new one that hides a conversation from the access log fails. */
class DisclosureTest {

  private static final String CHAT = "disclosed-chat";
  private static final String WORDS = "disclosed words";

  /** What a route needs in its query to answer at all, or to show the conversation. */
  private static final Map<String, String> QUERIES =
      Map.of(
          "/export", "?table=conversations",
          "/agreement", "?score=verdict",
          "/judges/{id}/conversations", "?state=waiting",
          "/compare", "?by=tool&a=lookup&b=other",
          "/conversations/{id}/diff", "?from=0",
          "/app/conversations/{id}/diff", "?from=0",
          "/app/overview/unlisted/test", "?id=a-test");

  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();

  @Test
  void everyRouteThatShowsAConversationNamesItInTheAccessLog() {
    TestSpan turn = aTurn(CHAT, WORDS, "a");
    api.send(turn, turn.tool("lookup").failing("Timeout"), aTurn("a-test", "q", "a"));
    api.call("PUT", "/tests/a-test").ok();
    String id = api.importMessages(CHAT, user(WORDS)).ok().path("id").asString();
    String day = api.read(CHAT).path("startedAt").asString().substring(0, 10);
    String issue = api.get("/issues").ok().at("/items/0/id").asString();
    String judge = JudgeClient.paused(api).id();
    SuiteApi suite = SuiteApi.create(api);
    suite.add("{'conversationId':'%s'}", id).ok();
    SuiteApi.Result result = suite.beginOne();
    result.play("a");
    PageClient browser = PageClient.signedIn(api);

    String casePage = browser.post("/app/suites/add-chat", "conversation", id).header("Location");
    List<String> showing = new ArrayList<>();
    for (String route : readRoutes()) {
      String path =
          route
                  .replace("/app/suites/{id}/cases/{caseId}", casePage)
                  .replace("/issues/{id}", "/issues/" + issue)
                  .replace("/app/runs/compare", "/app/runs/compare?a={a}&b={b}")
                  .replace("/judges/{id}", "/judges/" + judge)
                  .replace("/suites/{id}", suite.path())
                  .replace("/runs/{id}", "/runs/" + result.run())
                  .replaceAll("\\{[ab]}", result.run())
                  .replace("/results/{id}", result.path())
                  .replace("{id}", route.startsWith("/tests") ? "a-test" : id)
                  .replace("{traceId}", turn.traceId())
              + QUERIES.getOrDefault(route, route.contains("/overview") ? "?last=" + day : "");
      Api.Reply reply = route.startsWith("/app") ? browser.get(path) : api.call("GET", path);
      assertThat(reply.status()).as(path).isEqualTo(200);
      if (List.of(id, CHAT, WORDS).stream().anyMatch(reply.text()::contains)) {
        showing.add("GET " + route);
      }
    }

    assertThat(showing)
        .contains(
            "GET /results/{id}",
            "GET /failures",
            "GET /changes",
            "GET /audit/imports",
            "GET /app/overview");
    // A streamed answer is logged only after its last byte.
    Browser.eventually(
        () ->
            assertThat(
                    api.call("GET", "/audit/access?limit=1000&conversationId=" + id)
                        .ok()
                        .findValuesAsString("route"))
                .containsAll(showing));
  }

  private List<String> readRoutes() {
    List<String> routes = new ArrayList<>();
    server
        .context()
        .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
        .getHandlerMethods()
        .forEach(
            (mapping, method) -> {
              Needs needs = method.getMethodAnnotation(Needs.class);
              if (needs != null
                  && needs.value() == Scope.READ
                  && !method.hasMethodAnnotation(Needs.Unlogged.class)
                  && mapping.getMethodsCondition().getMethods().contains(RequestMethod.GET)) {
                routes.addAll(mapping.getPatternValues());
              }
            });
    routes.remove("/metrics"); // Only for the operator's workspace, and only counts.
    return routes;
  }
}
