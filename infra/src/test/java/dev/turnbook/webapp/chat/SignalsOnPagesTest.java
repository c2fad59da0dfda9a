package dev.turnbook.webapp.chat;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.webapp.page.Links;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Signals in the list, in a chat and on the Overview. */
class SignalsOnPagesTest {
  private static final Pattern TARGET =
      Pattern.compile("<article class=\"[^\"]*target[^>]* data-turn=\"([\\d.]+)\"");
  private static final Pattern ROW = Pattern.compile("<a class=\"chat\"[^>]* href=\"([^\"]+)\"");

  private static Api api;
  private static PageClient pages;

  /** A built chat that invents a code in turns 5 and 25 and has a failed tool in turn 12. */
  @BeforeAll
  static void sendChats() {
    api = TestServer.shared().newWorkspace();
    pages = PageClient.signedIn(api);
    List<TestSpan> spans = new ArrayList<>();
    for (int n = 1; n <= 30; n++) {
      String reply = n % 20 == 5 ? "Your code is PX-9981" + n + " <b>" : "Answer " + n;
      TestSpan turn = aTurn("built", "Question " + n, reply).atMinute(n);
      TestSpan tool =
          turn.tool("lookup")
              .with("gen_ai.tool.call.arguments", "{\"n\":%d}".formatted(n))
              .with("gen_ai.tool.call.result", "{\"found\":%d}".formatted(n));
      spans.addAll(List.of(turn, n == 12 ? tool.failing("The shelf fell over") : tool));
    }
    spans.add(aTurn("calm", "Hello", "Good morning").atMinute(60));
    api.send(spans.toArray(TestSpan[]::new));
    api.post(
            "/conversations",
            """
            {"externalId": "imported", "format": "openai", "messages": [
              {"role": "system", "content": "Help the customer."},
              {"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Welcome"},
              {"role": "user", "content": "Where is my parcel?"},
              {"role": "assistant", "content": "Its code is ZZ-123456."}]}""")
        .ok();
  }

  @Test
  void aChatOpensAtASignalOrACause() {
    List<JsonNode> invented = signals("built", "unsupported-value");
    String cause = invented.get(0).path("cause").asString();
    long second = Instant.parse(invented.get(1).path("at").asString()).toEpochMilli();
    String failure = api.get("/failures?from=2020-01-01").ok().at("/items/0/id").asString();

    assertThat(target("built", "?signal=unsupported-value")).isEqualTo("5");
    assertThat(target("built", "?signal=unsupported-value&after=5")).isEqualTo("25");
    assertThat(target("built", "?signal=tool-error")).isEqualTo("12");
    assertThat(target("built", "?signal=any&after=5")).isEqualTo("12");
    assertThat(target("built", "?show=problem&after=12")).isEqualTo("25");
    assertThat(target("built", "?cause=" + cause)).isEqualTo("5");
    assertThat(target("built", "?cause=" + cause + "&at=" + second)).isEqualTo("25");
    assertThat(target("built", "?cause=" + cause + "&at=1")).isEqualTo("5");
    assertThat(target("built", "?cause=" + failure)).isEqualTo("12");
    assertThat(target("built", "?cause=%s,%s&after=5".formatted(failure, cause))).isEqualTo("12");
    assertThat(target("imported", "?cause=" + cause)).isEqualTo("2");
  }

  @Test
  void aSignalThatIsNotThereOpensTheChatAndABadOneIsRefused() {
    assertThat(chat("calm", "?signal=any")).contains("has no signals", "Good morning");
    assertThat(chat("built", "?signal=dead-air")).contains("has that signal");
    assertThat(chat("built", "?cause=0123456789abcdef")).contains("has that issue");
    assertThat(pages.get(path("built") + "?signal=odd").status()).isEqualTo(400);
    assertThat(pages.get(path("built") + "?cause=odd").status()).isEqualTo(400);
    assertThat(pages.get(Links.CONVERSATIONS + "?signal=odd").text())
        .contains("Signal must be one of");
  }

  @Test
  void aSignalShowsAtItsTurnAndMarksItsValue() {
    Browser browser = Browser.signedIn(api).open(path("built") + "?signal=unsupported-value");
    assertThat(browser.text(".target .signals")).contains("Value with no source", "PX-99815");
    assertThat(browser.texts(".pointed .bubble")).containsExactly("Your code is PX-99815 <b>");
    assertThat(
            browser.run(
                """
                return [...CSS.highlights.get("unsourced")].map((range) =>
                  range.startContainer.data.slice(range.startOffset, range.endOffset)).join()"""))
        .isEqualTo("PX-99815");
    assertThat(browser.text("[data-turn='12'] .signals"))
        .contains("got past the failure of lookup")
        .doesNotContain("shelf");
    assertThat(browser.click(".outline summary").texts(".outline .badge"))
        .containsExactly("Value with no source", "Failed step", "Value with no source");

    String version = api.read("imported").path("version").asString();
    browser.open(path("imported") + "?signal=any&version=" + version);
    assertThat(browser.texts(".target .pointed .bubble")).containsExactly("Its code is ZZ-123456.");
  }

  @Test
  void theListSortsAndFiltersBySignalsAndItsRowsOpenAtThem() {
    String cause = signals("built", "unsupported-value").get(0).path("cause").asString();
    List<String> sorted = rows("?sort=attention");
    assertThat(sorted.get(0)).startsWith(path("built") + "?signal=any");
    assertThat(sorted.get(2)).startsWith(path("calm") + "?list=");
    assertThat(rows("?signal=tool-error"))
        .singleElement()
        .asString()
        .startsWith(path("built") + "?signal=tool-error");
    assertThat(rows("?cause=" + cause)).hasSize(2).allMatch(row -> row.contains("?cause=" + cause));
    assertThat(list("?signal=tool-error&cause=" + cause))
        .contains(
            "Signal: Tool error",
            "Cause: Value with no source",
            "<input type=\"hidden\" name=\"cause\"",
            Links.REVIEW + "?signal=tool-error&amp;cause=" + cause);
    String failure = api.get("/failures?from=2020-01-01").ok().at("/items/0/id").asString();
    assertThat(list("?cause=" + failure + ',' + cause))
        .contains("Cause: lookup failed with “The shelf fell over”, or 1 other cause");
  }

  @Test
  void onlyReviewersAreOfferedAReview() {
    String key =
        api.post("/keys", "{\"name\": \"reader\", \"scopes\": [\"read\"]}")
            .ok()
            .path("key")
            .asString();
    assertThat(PageClient.signedIn(api.withKey(key)).get(Links.CONVERSATIONS).text())
        .contains("Most worth reading first")
        .doesNotContain("Review these");
  }

  @Test
  void theOverviewLeadsToItsPeriodsChatsByAttention() {
    String link =
        Pattern.compile("href=\"[^\"?]+([^\"]+)\">chats most worth reading")
            .matcher(pages.get("/app/overview?days=2").text())
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    assertThat(rows(link.replace("&amp;", "&")).get(0))
        .startsWith(path("imported") + "?signal=any");
  }

  private static List<JsonNode> signals(String chat, String kind) {
    return api.read(chat)
        .path("signals")
        .valueStream()
        .filter(signal -> signal.path("kind").asString().equals(kind))
        .toList();
  }

  private static List<String> rows(String query) {
    return ROW.matcher(list(query)).results().map(found -> found.group(1)).toList();
  }

  private static String list(String query) {
    return pages.get(Links.CONVERSATIONS + query).text();
  }

  private static String target(String chat, String query) {
    return TARGET
        .matcher(chat(chat, query))
        .results()
        .map(found -> found.group(1))
        .findFirst()
        .orElse("none");
  }

  private static String chat(String chat, String query) {
    return pages.get(path(chat) + query).text();
  }

  private static String path(String chat) {
    return Links.conversation(api.find(chat).orElseThrow().path("id").asString());
  }
}
