package dev.turnbook.webapp.list;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ListPageTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void anEmptyWorkspaceShowsHowToSendATrace() {
    Browser browser = Browser.signedIn(api);

    assertThat(browser.text("main"))
        .contains(api.url() + "/v1/traces", "TURNBOOK_INGEST_KEY")
        .doesNotContain("OTLP_HEADERS");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void searchFiltersAndPagesAreKeptInTheAddress() {
    api.send(
        aTurn("bell", "My bell is loose", "Tighten it").atMinute(1),
        aTurn("brake", "My brake is loose", null).failing("timeout").atMinute(2),
        aTurn("tyre", "Flat tyre", "Pump it"));
    api.importWith(
            "tyre",
            Map.of("metadata", Map.of("shop", "north"), "startedAt", "2026-12-01T00:00:00Z"),
            user("Flat tyre"),
            assistant("Patch it"))
        .ok();
    Browser browser = Browser.signedIn(api);
    assertThat(browser.texts("tbody .state"))
        .containsExactly("From traces Failed", "From traces", "Differs");

    browser.type("[name=q]", "LOOSE").follow(".search .primary");
    assertThat(browser.url()).endsWith("/app/conversations?q=LOOSE");
    assertThat(browser.texts("tbody .chat")).containsExactly("brake", "bell");

    browser.click("[name=failed]").follow(".search .primary");
    assertThat(browser.url()).endsWith("?q=LOOSE&failed=true");
    assertThat(browser.texts("tbody .chat")).containsExactly("brake");

    browser.open("/app/conversations?q=loose&limit=1").follow("[rel=next]");
    assertThat(browser.texts("tbody .chat")).containsExactly("bell");

    browser
        .open("/app/conversations?to=2026-12-02")
        .type("[name=metadataKey]", "shop")
        .type("[name=metadataValue]", "north")
        .follow(".search .primary");
    assertThat(browser.url()).endsWith("?to=2026-12-02&metadata.shop=north");
    assertThat(browser.texts("tbody .chat")).containsExactly("tyre");
  }

  @Test
  void aLinkToSomeTurnsIsPutInWordsAndKeptUntilItIsTakenOff() {
    TestSpan twice = aTurn("twice", "q", "a").lasting(Duration.ofSeconds(9));
    TestSpan once = aTurn("once", "q", "a").atMinute(1).lasting(Duration.ofSeconds(2));
    api.send(
        twice,
        twice.tool("pay").failing("<b>Declined</b>"),
        twice.tool("pay").failing("<b>Declined</b>"),
        once,
        once.tool("pay").failing("<b>Declined</b>"),
        aTurn("fine", "q", "a").atMinute(2));
    JsonNode failures = api.get("/failures").ok();
    String link = "/app/conversations?turnFrom=2026-12-30&timeZone=Europe/Paris&failure=";

    Browser browser = Browser.signedIn(api).open(link + failures.at("/items/0/id").asString());
    assertThat(browser.texts(".condition bdi"))
        .containsExactly(
            "started at or after 30 Dec 2026, 00:00 (Europe/Paris)",
            "has a failure of pay: “<b>Declined</b>”");
    assertThat(browser.text(".match-total")).isEqualTo("3 failures in 2 conversations");
    assertThat(browser.texts("tbody .matches")).containsExactly("1", "2");

    browser.follow(".by-duration").follow(".search .primary");
    assertThat(browser.texts("tbody .chat")).containsExactly("twice", "once");
    assertThat(browser.texts("tbody .duration")).containsExactly("9.0 s", "2.0 s");

    browser.open(link + failures.at("/totals/0/id").asString() + "&limit=1").follow("[rel=next]");
    assertThat(browser.texts(".condition bdi")).endsWith("has a failure of pay");
    assertThat(browser.text(".match-total")).isEqualTo("2 failures in 1 conversation on this page");

    browser.follow("[aria-label$='failure of pay']");
    assertThat(browser.texts(".condition")).hasSize(1);
    assertThat(browser.texts("tbody .chat")).containsExactly("fine");
  }

  @Test
  void anImportShowsItsExchangesImportsAndScores() {
    api.importMessages("chat", user("q")).ok();
    String id =
        api.importMessages("chat", user("q"), assistant("a"), user("r")).ok().path("id").asString();
    api.importMessages("other", user("q")).ok();
    api.post("/conversations/" + id + "/scores", "{\"name\":\"solved\",\"value\":0.5}").ok();

    Browser browser = Browser.signedIn(api).click("[name=reimported]").follow(".search .primary");

    assertThat(browser.texts("tbody .turns")).containsExactly("2");
    assertThat(browser.texts("tbody .badge")).containsExactly("Imported 2 times", "solved: 0.5");
    browser.open("/app/conversations/" + id + "/diff?from=3");
    assertThat(browser.text(".diff tbody")).contains("Score · solved", "0.5");
  }

  @Test
  void aRefusalStandsBesideItsField() {
    Browser browser = Browser.signedIn(api).open("/app/conversations?timeZone=Mars");
    assertThat(browser.text("label:has([name=timeZone]) [role=alert]"))
        .startsWith("timeZone must be");

    browser.open("/app/conversations?turnBy=colour");
    assertThat(browser.text(".turn-conditions [role=alert]")).startsWith("turnBy must be");
    assertThat(browser.follow(".any-turn").url()).endsWith("/app/conversations");
  }

  @Test
  void aBadFilterIsNamed() {
    Api.Reply page = PageClient.signedIn(api).get("/app/conversations?faild=true");

    assertThat(page.status()).isEqualTo(400);
    assertThat(page.text()).contains("faild").contains("is no filter");
  }

  @Test
  void whatAPageShowsIsInTheAccessLog() {
    api.send(aTurn("chat", "Hello", "Hi"));
    String id = api.read("chat").path("id").asString();
    PageClient.signedIn(api).get("/app/conversations");

    Browser.eventually(
        () ->
            assertThat(api.call("GET", "/audit/access").ok().path("items"))
                .anySatisfy(
                    entry -> {
                      assertThat(entry.path("route").asString())
                          .isEqualTo("GET /app/conversations");
                      assertThat(entry.at("/conversationIds/0").asString()).isEqualTo(id);
                    }));
  }
}
