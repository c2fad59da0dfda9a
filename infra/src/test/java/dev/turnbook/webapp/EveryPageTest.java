package dev.turnbook.webapp;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.turnbook.cli.demo.DemoTour;
import dev.turnbook.cli.demo.SampleRecording;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.runs.RunLinks;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.http.server.PathContainer;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.springframework.web.util.pattern.PathPatternParser;

/** Opens every page in a browser, on the demo's data, and checks what must hold for them all. */
class EveryPageTest {
  /** The GET routes that answer with no page of their own. */
  private static final Set<String> NOT_PAGES =
      Set.of(
          // Downloads
          "/app/audit/access/export",
          "/app/audit/changes/export",
          "/app/audit/erasures/export",
          "/app/audit/erasures/{id}/receipt",
          "/app/audit/imports/export",
          "/app/conversations/{id}/evidence",
          "/app/suites/{id}/file",
          // Redirects
          "/app",
          "/app/alerts/{id}",
          "/app/settings",
          "/app/settings/integrations/new/{type}",
          "/app/sign-on",
          "/app/sign-on/callback",
          // Fragments
          "/app/conversations/{id}/version",
          "/app/first-trace/arrival",
          "/app/runs/{id}/progress",
          "/app/settings/judges/{id}/trials/{trial}/progress",
          // JudgePagesTest looks at these, since they need a model.
          "/app/settings/judges/{id}/conversations",
          "/app/settings/judges/{id}/schedule",
          "/app/settings/judges/{id}/trials/{trial}",
          "/app/settings/judges/{id}/try",
          "/app/settings/judges/{id}/version",
          // RebuildPreviewPageTest looks at it, since it needs a rebuild that changes a chat.
          "/app/settings/rebuilds/{id}/conversations/{conversation}");

  private static final String NO_SUCH_PAGE = "/app/no-such-page";
  private static final String CHAT_ROUTE = "/app/conversations/{id}";
  private static final Map<String, String> REQUIRED_QUERIES =
      Map.of(
          CHAT_ROUTE + "/diff",
          "?from=4&to=6",
          "/app/review",
          "?externalId=none",
          RunLinks.COMPARE,
          "?a={id}&b={id}",
          "/app/overview/unlisted/test",
          "?id=nightly-booking");

  @TempDir static Path folder;
  private static TestServer server;
  private static SampleRecording recording;
  private static Api api;
  private static PageClient client;
  private static List<String> addresses;

  /** A server of its own, since only the operator sees every page. */
  @BeforeAll
  static void runTheDemo() throws IOException {
    server = new TestServer(folder);
    recording = new SampleRecording();
    api = server.admin();
    new DemoTour(api.url().toString(), api.key(), new PrintWriter(Writer.nullWriter()))
        .run(Instant.now(), recording.url());
    client = PageClient.signedIn(api);
    addresses = Streams.concat(plainPages(), runPages(), furtherPages()).toList();
  }

  @AfterAll
  static void stop() {
    recording.stop();
    server.close();
  }

  @Test
  void everyRouteIsVisitedOrKnownToBeNoPage() {
    List<String> unvisited =
        routes()
            .filter(route -> addresses.stream().noneMatch(address -> leadsTo(address, route)))
            .toList();

    assertThat(unvisited).containsExactlyInAnyOrderElementsOf(NOT_PAGES);
  }

  @Test
  void everyPageIsAccessibleFitsAPhoneAndHasItsOwnTitle() {
    Browser browser = Browser.signedIn(api);
    PageLook look = new PageLook(browser);
    List<String> faults = new ArrayList<>();
    Map<Object, String> pathsByTitle = new HashMap<>();
    for (String address : addresses) {
      BiConsumer<String, Object> report =
          (kind, fault) -> faults.add("%s, %s: %s".formatted(address, kind, fault));
      browser.open(address);

      look.accessibilityFaults().forEach(fault -> report.accept("light", fault));
      look.inTheDark(() -> look.colourFaults().forEach(fault -> report.accept("dark", fault)));
      look.onAPhone(
          () -> {
            if (look.scrollsSideways()) {
              report.accept("phone", "scrolls sideways");
            }
          });
      browser.complaints().stream()
          .filter(complaint -> !complaint.contains(NO_SUCH_PAGE + " - Failed to load resource"))
          .forEach(complaint -> report.accept("console", complaint));
      String other = pathsByTitle.putIfAbsent(browser.run("return document.title"), path(address));
      if (other != null && !other.equals(path(address))) {
        report.accept("title", "the same as that of " + other);
      }
    }

    assertThat(faults).withFailMessage(() -> String.join("\n", faults)).isEmpty();
  }

  @Test
  void anUnknownParameterChangesNoPage() {
    SoftAssertions softly = new SoftAssertions();
    for (String address : addresses) {
      Api.Reply plain = client.get(address);
      Api.Reply tagged = client.get(address + (address.contains("?") ? '&' : '?') + "utm_source=x");
      Set<String> usual = steadyLines(plain).collect(Collectors.toSet());
      // Each read adds to the access log, so only that page's status is compared.
      boolean steady = !address.equals("/app/audit/access");

      softly
          .assertThat(List.of(plain.status(), tagged.status()))
          .as("%s, status", address)
          .containsOnly(address.equals(NO_SUCH_PAGE) ? 404 : 200);
      softly
          .assertThat(steadyLines(tagged).filter(line -> steady && !usual.contains(line)))
          .as("%s, lines that the parameter changed", address)
          .isEmpty();
    }
    softly.assertAll();
  }

  /** A form's stamp and the sample's seed are new on each showing. */
  private static Stream<String> steadyLines(Api.Reply page) {
    return page.text()
        .replaceAll("(name=\"(stamp|seed)\" value|data-stamp)=\"[^\"]*\"", "")
        .lines();
  }

  private static Stream<String> routes() {
    return server
        .component(RequestMappingHandlerMapping.class)
        .getHandlerMethods()
        .keySet()
        .stream()
        .filter(route -> route.getMethodsCondition().getMethods().contains(RequestMethod.GET))
        .flatMap(route -> route.getPatternValues().stream())
        .filter(path -> path.startsWith("/app"))
        .sorted();
  }

  /** The pages that need at most a conversation's id, so that a new one is visited unasked. */
  private static Stream<String> plainPages() {
    String chat = chat("chat-repair");
    return routes()
        .filter(route -> !NOT_PAGES.contains(route))
        .map(route -> route + REQUIRED_QUERIES.getOrDefault(route, ""))
        .map(route -> route.replace(CHAT_ROUTE, chat))
        .filter(address -> !address.contains("{"));
  }

  /** The pages that need another id, and states that look different. */
  private static Stream<String> furtherPages() {
    String receipt =
        api.post("/erasures", "{\"externalId\":\"chat-1040\"}").ok().at("/request/id").asString();
    String trace = api.read("chat-booking").at("/turns/0/traceIds/0").asString();
    String suite = client.post("/app/suites", "name", "Every page").header("Location");
    String chatCase =
        client
            .post(
                "/app/suites/add-chat",
                "suite",
                suite.substring(suite.lastIndexOf('/') + 1),
                "conversation",
                api.read("chat-arabic").path("id").asString())
            .header("Location");
    return Stream.of(
        NO_SUCH_PAGE,
        "/app/audit/erasures/" + receipt,
        "/app/traces/" + trace + "/spans",
        client.get("/app/settings/integrations/new/langfuse").header("Location"),
        "/app/conversations?q=cracked+frame",
        suite,
        suite + "/new-case",
        suite + "/new-case?kind=persona",
        chatCase,
        "/app/overview/compare?by=period",
        "/app/overview/failures?of=" + api.get("/failures").ok().at("/totals/0/id").asString(),
        "/app/overview/unlisted?q=kiosk",
        "/app/issues/" + api.get("/issues").ok().at("/items/0/id").asString(),
        "/app/issues?into=" + api.get("/issues").ok().at("/items/0/id").asString(),
        chat("chat-fleet") + "?show=failed",
        chat("chat-arabic"),
        chat("chat-gears"),
        chat("chat-refund"),
        chat("chat-spokes"),
        chat("chat-tour"),
        chat("call-puncture"));
  }

  /** Call it while the demo's suite is the only one. */
  private static Stream<String> runPages() {
    String suite = api.call("GET", "/suites").ok().at("/items/0/id").asString();
    List<String> runs = api.call("GET", "/suites/" + suite + "/runs").ok().findValuesAsString("id");
    return Stream.of(
        RunLinks.run(runs.get(0)),
        RunLinks.comparison(runs.get(1), runs.get(0)),
        RunLinks.result(
            api.get("/runs/" + runs.get(1)).ok().at("/cases/0/results/0/id").asString()));
  }

  private static String chat(String chatId) {
    return Links.conversation(api.find(chatId).orElseThrow().path("id").asString());
  }

  private static boolean leadsTo(String address, String route) {
    return PathPatternParser.defaultInstance
        .parse(route)
        .matches(PathContainer.parsePath(path(address)));
  }

  private static String path(String address) {
    return URI.create(address).getPath();
  }
}
