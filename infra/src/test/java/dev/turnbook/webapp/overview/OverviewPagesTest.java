package dev.turnbook.webapp.overview;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.unlisted.TestPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  @Test
  void theOverviewChartsAPeriodAndLeadsToAFailedTurn() {
    TestSpan root =
        aTurn(SCRIPT, "q", null).failing(SCRIPT).with("gen_ai.usage.input_tokens", 1200);
    TestSpan tool = root.tool(SCRIPT).failing(SCRIPT);
    api.send(
        root,
        tool,
        aTurn("fine", "q", "a"),
        aTurn("fine", "r", "b").atMinute(24 * 60),
        aTurn("later", "q", "a").atMinute(72 * 60));

    Browser browser = Browser.signedIn(api).open("/app/overview?first=2026-12-29&last=2026-12-31");
    assertThat(browser.texts(".figures dt + dd")).containsExactly("2", "1", "1.0 s", "1,200");
    browser.click(".chart summary");
    assertThat(browser.texts(".chart [open] tbody tr"))
        .containsExactly("29 Dec 0 0", "30 Dec 2 2", "31 Dec 1 1");
    assertThat(browser.click(".day:nth-of-type(2) rect").text(".day:hover text"))
        .isEqualTo("30 Dec: Turns 2, Conversations 2");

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
    "days=0,1 to 366 days",
    "first=2026-02-30,must be a day",
    "first=2026-03-02&last=2026-03-01,cannot end before"
  })
  void aBadPeriodIsNamed(String query, String cause) {
    Api.Reply page = PageClient.signedIn(api).get("/app/overview?" + query);
    assertThat(page.status()).isEqualTo(400);
    assertThat(page.text()).contains(cause);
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
