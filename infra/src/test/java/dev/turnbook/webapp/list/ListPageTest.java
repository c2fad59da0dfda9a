package dev.turnbook.webapp.list;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ListPageTest {
  private final Api api = TestServer.shared().newWorkspace();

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
        .containsExactly("From traces Failed No reply", "From traces", "Differs");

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
        .click(".folded summary")
        .type("[name=metadataKey]", "shop")
        .type("[name=metadataValue]", "north")
        .follow(".search .primary");
    assertThat(browser.url()).endsWith("?to=2026-12-02&metadata.shop=north");
    assertThat(browser.texts(".condition bdi"))
        .containsExactly("Started before 2 Dec 2026, 00:00 (UTC)", "Metadata shop: north");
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
    assertThat(browser.texts("tbody .badge"))
        .containsExactly("No reply", "Imported 2 times", "solved: 0.5");
    browser.open("/app/conversations/" + id + "/diff?from=3");
    assertThat(browser.text(".diff tbody")).contains("Score · solved", "0.5");
  }

  @Test
  void aRowShowsHowItsChatBeginsAndLeadsToTheTurnThatItWasFoundBy() {
    TestSpan paying = aTurn("pay", "Then pay", null).failing("timeout").atMinute(3);
    api.send(
        aTurn("pay", "Book <b>a\nflight</b>", "Which one?").atMinute(2),
        paying,
        paying.tool("card").failing("Declined"),
        aTurn("seat", "Change my seat", "Done"));
    api.importWith(
            "seat",
            Map.of("startedAt", "2026-12-01T00:00:00Z"),
            assistant("Welcome"),
            user("Change my seat"),
            assistant("The Straße lounge is <i>closed</i>"))
        .ok();
    Browser browser = Browser.signedIn(api);

    assertThat(browser.text(".total")).isEqualTo("2 conversations");
    assertThat(browser.texts(".first-words"))
        .containsExactly("Book <b>a flight</b>", "Change my seat");
    assertThat(hrefOf(browser, "a.badge.bad")).contains("show=failed", "list=");
    assertThat(hrefOf(browser, "a.badge.warn")).contains("show=differs");
    assertThat(browser.follow("a.badge.bad").url()).contains("show=failed");

    browser.open("/app/conversations?q=strasse+closed");
    assertThat(browser.texts(".snippet mark")).containsExactly("Straße", "closed");
    assertThat(hrefOf(browser, ".chat")).contains("?find=strasse+closed&list=");
    assertThat(browser.run("return document.title"))
        .isEqualTo("Search: strasse closed · Conversations · Turnbook");
    PageLook look = new PageLook(browser);
    assertThat(look.accessibilityFaults()).isEmpty();
    look.inTheDark(() -> assertThat(look.accessibilityFaults()).isEmpty());

    String failure = api.get("/failures").ok().at("/items/0/id").asString();
    Map.of(
            "failure=" + failure,
            "?failure=" + failure,
            "failedStep=true",
            "?show=failedStep&",
            "turnFailed=tool",
            "?show=failedStep&",
            "turnFailed=turn",
            "?show=failed&",
            "externalId=pay",
            "?list=")
        .forEach(
            (filter, turn) ->
                assertThat(hrefOf(browser.open("/app/conversations?" + filter), ".chat"))
                    .contains(turn));
  }

  @Test
  void anEmptyResultNamesTheFilterThatLeftNothing() {
    api.send(
        aTurn("bell", "bell", "a").with("user.id", "ann"),
        aTurn("brake", "brake", null).failing("timeout"));
    Browser browser = Browser.signedIn(api).open("/app/conversations?q=bell&userId=bob");

    assertThat(browser.texts(".culprit strong")).containsExactly("User: bob");
    assertThat(browser.text(".culprit a")).isEqualTo("See 1 conversation without it");
    assertThat(new PageLook(browser).accessibilityFaults()).isEmpty();
    assertThat(browser.follow(".culprit a").texts("tbody .chat")).containsExactly("bell");

    browser.open("/app/conversations?userId=ann&failed=true&source=traces");
    assertThat(browser.text(".no-match")).contains("together");
    assertThat(browser.texts(".culprit strong")).containsExactly("Failed", "User: ann");
    assertThat(browser.follow("[aria-label$='User: ann']").texts("tbody .chat"))
        .containsExactly("brake");
  }

  @Test
  void aRefusalStandsBesideItsFieldAndKeepsWhatWasTyped() {
    api.send(aTurn("chat", "q", "a"));
    Browser browser = Browser.signedIn(api);
    Map.of(
            "first=2026-03-02&last=2026-03-01",
            List.of("last", "Last day must not be before First day: the range is reversed"),
            "score=s&scoreMin=2&scoreMax=1",
            List.of("scoreMax", "Score at most must not be below Score at least"),
            "score=s&scoreMin=high",
            List.of("scoreMin", "Score at least must be a number"),
            "scoreMin=2",
            List.of("score", "Score name is missing"),
            "metadataValue=north",
            List.of("metadataKey", "Metadata key is missing"))
        .forEach(
            (filter, problem) ->
                assertThat(
                        browser
                            .open("/app/conversations?" + filter)
                            .text("label:has([name=%s]) [role=alert]".formatted(problem.get(0))))
                    .startsWith(problem.get(1)));

    browser.open("/app/conversations?metadata.shop=");
    assertThat(browser.find("[name=metadataKey]").getDomProperty("value")).isEqualTo("shop");
    assertThat(browser.text("[role=alert]")).startsWith("Metadata value is missing");
    assertThat(new PageLook(browser).accessibilityFaults()).isEmpty();

    browser.open("/app/conversations?q=q&turnBy=colour");
    assertThat(browser.text("[role=alert]")).startsWith("turnBy must be");
    assertThat(browser.follow(".mend").url()).endsWith("/app/conversations?q=q");
  }

  @Test
  void onAPhoneTheResultsComeFirst() {
    String longWord = "x".repeat(120);
    api.send(aTurn(longWord, longWord, "a").with("user.id", longWord).failing("timeout"));
    Browser browser = Browser.signedIn(api);
    PageLook look = new PageLook(browser);

    look.onAPhone(
        () -> {
          browser.open("/app/conversations?failed=true&q=" + longWord);
          assertThat(browser.find("[name=source]").isDisplayed()).isFalse();
          assertThat(
                  browser.run(
                      "const box = document.querySelector('.flush'); return box.scrollWidth > box.clientWidth"))
              .isEqualTo(false);
          assertThat(look.accessibilityFaults()).isEmpty();
          browser
              .click(".filter-toggle summary")
              .click(".folded summary")
              .type("[name=userId]", "nobody");
          assertThat(look.scrollsSideways()).isFalse();
          assertThat(browser.follow(".apply").text(".culprit strong")).isEqualTo("User: nobody");
          assertThat(look.scrollsSideways()).isFalse();
        });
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

  private static String hrefOf(Browser browser, String link) {
    return browser.find(link).getDomAttribute("href");
  }
}
