package dev.turnbook.webapp.overview;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.unlisted.TestPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverviewPagesTest {
  private static final String SCRIPT = "<img src=x onerror=\"window.ran=1\">";
  private static final String UNLISTED = "/app/overview/unlisted";

  private final Api api = TestServer.shared().newWorkspace();

  private static TestSpan unpricedCallIn(TestSpan turn) {
    return turn.child("chat")
        .with("gen_ai.operation.name", "chat")
        .with("gen_ai.request.model", "our-own")
        .with("gen_ai.usage.input_tokens", 1200);
  }

  @Test
  void theOverviewChartsAPeriodAndLeadsToAFailedTurn() {
    TestSpan root = aTurn(SCRIPT, "q", null).failing(SCRIPT);
    TestSpan call = unpricedCallIn(root);
    TestSpan tool = root.tool(SCRIPT).failing(SCRIPT);
    api.send(
        root,
        call,
        tool,
        aTurn("fine", "q", "a"),
        aTurn("fine", "r", "b").atMinute(24 * 60),
        aTurn("later", "q", "a").atMinute(72 * 60));

    Browser browser =
        Browser.signedIn(api).open("/app/overview?first=2026-12-29&last=2026-12-31&timeZone=UTC");

    assertThat(browser.texts(".figures dt + dd"))
        .containsExactly("2", "3", "1", "1", "1.0 s", "1,200", "–");
    assertThat(browser.text(".unpriced")).contains("leaves out 1 call with no price");
    browser.click(".chart summary");
    assertThat(browser.texts(".chart [open] tbody tr")).containsExactly("30 Dec 2 2", "31 Dec 1 1");
    assertThat(browser.find(".column text").getDomProperty("textContent"))
        .isEqualTo("30 Dec: Turns 2, Conversations 2");
    assertThat(browser.follow("#groups ~ .choices a:nth-child(4)").texts(".groups tbody th"))
        .containsExactly("No tool", SCRIPT);

    browser.follow(".tabs a:nth-child(2)");
    assertThat(browser.texts(".group h3")).contains("tool " + SCRIPT);
    assertThat(browser.run("return window.ran")).isNull();
    assertThat(browser.complaints()).isEmpty();
    assertThat(browser.follow(".group a[href$='" + tool.spanId() + "']").url())
        .endsWith(
            Links.turn(api.read(SCRIPT).path("id").asString(), root.traceId(), tool.spanId()));
  }

  @ParameterizedTest
  @CsvSource({
    "?days=0, first, A period has 1 to 366 days",
    "?first=2026-02-30, first, This must be a day",
    "/failures?first=2026-03-02&last=2026-03-01, last, A period cannot end before",
    "?timeZone=Mars, timeZone, Give a time zone",
    "?by=colour, by, There are no groups by",
    "/compare?last=2026-12-31&a=1.0&b=1.0, b, Choose two different versions",
    "/compare?last=2026-12-31&a=0.9&b=1.0, a, No turn of this period has this version",
    "/compare?by=period&aFirst=2026-03-02&aLast=2026-03-01, aLast, A period cannot end before"
  })
  void aBadFieldHasItsMessageBesideIt(String address, String field, String message) {
    api.send(aTurn("chat", "q", "a").with("agent.version", "1.0"));

    Api.Reply page = PageClient.signedIn(api).get("/app/overview" + address);

    assertThat(page.status()).isEqualTo(400);
    assertThat(page.text()).contains("id=\"" + field + "-problem\" role=\"alert\">" + message);
  }

  @Test
  void hoursAreThoseOfTheBrowsersZone() {
    api.send(aTurn("chat", "q", "a"));
    PageClient plain = PageClient.signedIn(api);
    Function<String, String> pageIn =
        zone ->
            new PageClient(plain.url(), plain.cookie() + "; turnbook_zone=" + zone, "")
                .get("/app/overview?first=2026-12-30&last=2026-12-30")
                .text();

    assertThat(pageIn.apply("Asia/Kolkata")).contains("zone Asia/Kolkata", "30 Dec 14:00: Turns 1");
    assertThat(pageIn.apply("%nowhere")).contains("zone UTC", "30 Dec 09:00: Turns 1");
    Browser browser = Browser.signedIn(api).open("/app/overview");
    assertThat(browser.run("return document.cookie"))
        .isEqualTo(
            browser.run(
                "return 'turnbook_zone=' + Intl.DateTimeFormat().resolvedOptions().timeZone"));
  }

  @Test
  void aToolWithManyWordingsOutranksOneWithAFrequentWording() {
    TestSpan turn = aTurn("chat", "q", "a");
    List<TestSpan> spans = new ArrayList<>(List.of(turn));
    for (int i = 0; i < 12; i++) {
      spans.add(turn.tool("book").failing("no " + "seat ".repeat(1 + i / 2)));
    }
    for (int i = 0; i < 50; i++) {
      spans.add(turn.tool("pay" + i / 5).failing("declined"));
    }
    api.send(spans.toArray(TestSpan[]::new));

    Browser browser = Browser.signedIn(api).open("/app/overview?last=2026-12-31");

    assertThat(browser.text(".group h3")).isEqualTo("tool book");
    assertThat(browser.texts("article:first-of-type .pattern")).hasSize(3);
    assertThat(browser.follow(".more").texts(".pattern")).hasSize(6);
  }

  @Test
  void theCompareTabOpensWithTheLaterVersionBesideTheEarlier() {
    for (int chat = 0; chat < 10; chat++) {
      api.send(
          aTurn("old" + chat, "q", null).with("agent.version", "1.9").failing("down"),
          aTurn("new" + chat, "q", "a").with("agent.version", "1.10"));
    }

    Browser browser =
        Browser.signedIn(api).open("/app/overview?last=2026-12-31").follow(".tabs a:nth-child(3)");

    assertThat(browser.text("td.verdict")).startsWith("better Lower in 1.10 than in 1.9");
    browser.click("[name=a] [value='1.10']").click("[name=b] [value='1.9']");
    assertThat(browser.follow(".compared button").text("td.verdict")).contains("Higher in 1.9");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void onlyAnAdminIsLedToThePrices() {
    String workspace = UUID.randomUUID().toString();
    Api admin = TestServer.shared().keyOf(workspace, Scope.ADMIN);
    Api reader = TestServer.shared().keyOf(workspace, Scope.READ);
    TestSpan turn = aTurn("chat", "q", "a");
    admin.send(turn, unpricedCallIn(turn));

    String overview = "/app/overview?last=2026-12-31";
    assertThat(PageClient.signedIn(admin).get(overview).text()).contains("/app/settings/prices");
    assertThat(PageClient.signedIn(reader).get(overview).text())
        .contains("ask an admin")
        .doesNotContain("/app/settings/prices");
  }

  @Test
  void anUnlistedChatHasTheDiagnosisThatInspectGives() {
    api.send(
        aTurn("cut", null, null).with("gen_ai.input.messages", "[{\"role\":\"us"),
        aTurn("spring", null, null).with("spring.ai.kind", "chat_client"));
    api.get("/conversations?consistent=true");

    assertThat(PageClient.signedIn(api).get(UNLISTED).text())
        .contains("cut short", "LENGTH_LIMIT", "ObservationFilter")
        .doesNotContain("CAPTURE_MESSAGE_CONTENT");
  }

  @Test
  void aLaterTraceDoesNotHideThatMessagesWereCut() {
    api.send(
        aTurn("cut", null, null).with("gen_ai.input.messages", "[{\"role\":\"us"),
        aTurn("cut", null, null).atMinute(5));
    api.get("/conversations?consistent=true");

    assertThat(PageClient.signedIn(api).get(UNLISTED).text())
        .contains("cut short")
        .doesNotContain("CAPTURE_MESSAGE_CONTENT");
  }

  @Test
  void eachUnlistedTraceHasItsReasonAndCanBeRead() {
    TestSpan held = TestSpan.aSpan(SCRIPT).inScope("openinference.instrumentation.openai");
    api.send(
        held,
        aTurn("silent", null, null).inScope("pydantic-ai"),
        aTurn("listed", "q", "a"),
        aTurn("trial", SCRIPT, "a").with("voxli_test_id", "suite/1"));

    Browser browser = Browser.signedIn(api).open(UNLISTED);
    assertThat(browser.texts(".unlisted h3")).containsExactly(SCRIPT, "silent", "suite/1");
    assertThat(browser.text("#held .advice")).contains("using_session");
    assertThat(browser.text("#wordless .advice")).contains("include_content");
    assertThat(browser.follow("#tests a").texts(".bubble")).containsExactly(SCRIPT, "a");
    assertThat(browser.open(UNLISTED).follow("#held a").text("pre"))
        .contains(held.spanId(), "onerror");
    assertThat(browser.complaints()).isEmpty();

    PageClient other = PageClient.signedIn(TestServer.shared().newWorkspace());
    assertThat(other.get(UNLISTED).text()).doesNotContain("<h3>");
    assertThat(other.get("/app/traces/" + held.traceId() + "/spans").status()).isEqualTo(404);
    assertThat(other.get(TestPage.link("suite/1")).status()).isEqualTo(404);
  }

  @Test
  void aTestsTurnsShowTheirStepsAndLeadToAllOfALongValue() {
    TestSpan turn =
        aTurn("trial", "q", "x".repeat(5000) + "END").with("voxli_test_id", "long").atMinute(1);
    api.send(
        aTurn("trial", "first", "a").with("voxli_test_id", "long"), turn, turn.tool("check_order"));

    Browser browser = Browser.signedIn(api).open(TestPage.link("long"));
    assertThat(browser.texts(".step .name")).containsExactly("check_order");
    assertThat(browser.text("main")).doesNotContain("END");
    assertThat(browser.follow(".rest a").text(".assistant .bubble")).endsWith("xEND");
    assertThat(browser.complaints()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void unlistedTracesArePagedWithEachOnce(boolean cluster, @TempDir Path folder) {
    try (TestServer server = new TestServer(folder, cluster ? Stores.cluster() : Map.of())) {
      List<TestSpan> held =
          IntStream.range(0, 12).mapToObj(i -> TestSpan.aSpan("held " + i)).toList();
      server.admin().send(held.toArray(TestSpan[]::new));
      server.admin().send(held.get(0).tool("late"));
      server
          .admin()
          .send(
              IntStream.range(0, 12)
                  .mapToObj(i -> aTurn("silent " + i, null, null))
                  .toArray(TestSpan[]::new));

      Browser browser = Browser.signedIn(server.admin());
      for (String kind : List.of("#held", "#wordless")) {
        List<String> titles = new ArrayList<>(browser.open(UNLISTED).texts(kind + " h3"));
        titles.addAll(browser.follow(kind + " [rel=next]").texts("h3"));
        assertThat(titles).hasSize(12).doesNotHaveDuplicates();
      }
    }
  }
}
