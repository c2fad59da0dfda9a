package dev.turnbook.webapp.chat;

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
import dev.turnbook.shared.json.Json;
import dev.turnbook.webapp.page.Links;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ChatPlacesTest {
  private static final Pattern ENTRY = Pattern.compile("<article[^>]* data-turn=\"([\\d.]+)\"");
  private static final Pattern TARGET =
      Pattern.compile("<article class=\"[^\"]*target[^>]* data-turn=\"([\\d.]+)\"");

  private final Api api = TestServer.shared().newWorkspace();
  private final PageClient pages = PageClient.signedIn(api);

  @Test
  void everyAddressOpensABuiltChatAtItsTurn() {
    TestSpan failedStep = sendSixtyTurns();
    String failure = failureId("lookup");

    assertThat(shown(ENTRY, "")).hasSize(20).startsWith("41");
    assertThat(shown(ENTRY, "?turn=9")).hasSize(20).startsWith("7", "8", "9");
    assertThat(shown(ENTRY, "?turn=60")).hasSize(20).endsWith("60");
    assertThat(target("?turn=1&utm_source=mail")).isEqualTo("1");
    assertThat(target("?trace=" + failedStep.traceId())).isEqualTo("12");
    assertThat(target("?show=failed")).isEqualTo("30");
    assertThat(target("?show=failedStep")).isEqualTo("12");
    assertThat(target("?failure=" + failure)).isEqualTo("12");
    assertThat(target("?show=problem&after=12")).isEqualTo("30");
    assertThat(target("?show=problem&before=12")).isEqualTo("30");
    assertThat(target("?find=ZANZIBAR")).isEqualTo("3");
    assertThat(text("?find=zanzibar&after=3")).contains("Hit 2 of 2");
    assertThat(target("?find=zanzibar+question+3")).isEqualTo("3");
    assertThat(target("?find=%22question+33%22")).isEqualTo("33");
    assertThat(text("?find=the+zanzibar+timeout")).contains("Hit 1 of 3", "some of the words");
  }

  @Test
  void aPlaceThatIsNotThereOpensTheChatAndSaysSo() {
    api.send(aTurn("chat", "One", "First"));

    Map.of(
            "?turn=2", "There is no turn 2. This conversation has 1 turn.",
            "?turn=last", "Go to turn takes a number",
            "?show=failed", "No turn of this conversation failed.",
            "?show=failedStep", "No step of this conversation failed.",
            "?show=differs", "No turn of this conversation differs",
            "?failure=0123456789abcdef", "has that failure",
            "?trace=nothing", "No turn of this conversation has the trace",
            "?find=missing", "No turn has these words",
            "?find=%3F%21", "No turn has these words",
            "?find=chat", "That is this conversation")
        .forEach((query, words) -> assertThat(text(query)).as(query).contains(words, "First"));
    assertThat(pages.get(page() + "?show=everything").status()).isEqualTo(400);
  }

  @Test
  void anImportWithoutTracesCountsExchangesAndLeadsToItsToolErrors() {
    List<Object> messages = new ArrayList<>(List.of(assistant("Welcome"), user("Book it")));
    for (int call = 1; call <= 6; call++) {
      messages.add(
          part("assistant", Map.of("type", "tool_call", "id", "c" + call, "name", "book")));
      String result = call == 5 ? "Error: no seats" : "Booked";
      messages.add(
          part("tool", Map.of("type", "tool_call_response", "id", "c" + call, "response", result)));
    }
    messages.addAll(List.of(assistant("Done"), user("Thanks")));
    api.post(
            "/conversations",
            Json.OWN.writeValueAsString(Map.of("externalId", "chat", "messages", messages)))
        .ok();

    assertThat(shown(ENTRY, "")).containsExactly("1", "2", "2.1", "3");
    assertThat(text("")).contains("<dt>Turns</dt><dd>3</dd>", "book: Error: no seats");
    assertThat(target("?failure=" + failureId("book"))).isEqualTo("2.1");
    assertThat(target("?find=seats")).isEqualTo("2.1");

    Browser browser = Browser.signedIn(api).open(page() + "?show=failedStep");
    assertThat(browser.text(".target .aside[open]")).contains("no seats");
  }

  @Test
  void aTracedImportCountsItsTurnsAndAPastVersionItsOwn() {
    api.send(aTurn("chat", "Two", "Second"), aTurn("chat", "Four", "Other words").atMinute(1));
    String built = "?version=" + api.read("chat").path("version").asString();
    api.importMessages(
            "chat",
            user("One"),
            assistant("First"),
            user("Two"),
            assistant("Second"),
            user("Three"),
            assistant("Third"),
            user("Four"),
            assistant("Fourth"))
        .ok();

    assertThat(shown(ENTRY, "")).containsExactly("0.1", "1", "1.1", "2");
    assertThat(target("?turn=1.1")).isEqualTo("1.1");
    assertThat(target("?show=differs")).isEqualTo("2");
    assertThat(target("?find=third")).isEqualTo("1.1");
    assertThat(target("?find=words")).isEqualTo("2");
    assertThat(shown(ENTRY, built)).containsExactly("1", "2");
    assertThat(target(built + "&find=words")).isEqualTo("2");
    String latest = "?version=" + api.read("chat").path("version").asString();
    assertThat(text(latest)).contains(latest + "&amp;show=differs");
    assertThat(text(built + "&list=kept")).contains(built + "&amp;list=kept&amp;turn=1\"");
  }

  @Test
  void aTurnThatSpansTracesHasOneNumber() {
    Object question = user("Pay it");
    Object call = part("assistant", Map.of("type", "tool_call", "id", "c1", "name", "pay"));
    Object result = part("tool", Map.of("type", "tool_call_response", "id", "c1", "response", "1"));
    TestSpan resumed = modelCall(List.of(question, call, result), assistant("Paid")).atMinute(1);
    api.send(
        modelCall(List.of(question), call),
        resumed,
        aTurn("chat", "Again", null).failing("Refused").atMinute(2));

    assertThat(shown(ENTRY, "")).containsExactly("1", "2");
    assertThat(target("?trace=" + resumed.traceId())).isEqualTo("1");
    assertThat(target("?find=pay+paid")).isEqualTo("1");
    assertThat(target("?show=failed")).isEqualTo("2");
    assertThat(target("?show=failedStep")).isEqualTo("2");
  }

  @Test
  void numbersAndHitsFollowALateTurnAndEndWithAnErasure() {
    api.send(aTurn("chat", "Zanzibar", "Yes").atMinute(5));
    String page = page();
    assertThat(target("?find=zanzibar")).isEqualTo("1");

    api.send(aTurn("chat", "Earlier", "Yes"));
    assertThat(target("?find=zanzibar")).isEqualTo("2");

    api.call("DELETE", "/conversations/" + api.read("chat").path("id").asString()).ok();
    assertThat(pages.get(page + "?find=zanzibar").status()).isEqualTo(410);
  }

  @Test
  void aHitInTextThatIsCutIsOneClickAway() {
    api.send(aTurn("chat", "Tell me all", "word ".repeat(4000) + "Zanzibar"));

    Browser browser = Browser.signedIn(api).open(page() + "?find=zanzibar").click(".cut-hit");

    Browser.eventually(() -> assertThat(browser.text(".target mark.hit")).isEqualTo("Zanzibar"));
  }

  @Test
  void aReaderStepsThroughHitsProblemsAndTurnsByKeys() {
    sendSixtyTurns();
    Browser browser = Browser.signedIn(api).open(page() + "?find=zanzibar");
    awaitTurn(browser, "3");
    assertThat(browser.texts(".target mark.hit")).containsExactly("Zanzibar");

    press(browser, "n", "50");
    assertThat(browser.text(".target .step[open] mark.hit")).isEqualTo("Zanzibar");
    assertThat(browser.text("#hits")).isEqualTo("Hit 2 of 2");
    press(browser, "P", "30");
    press(browser, "j", "31");
    press(browser, "P", "30");
    press(browser, "p", "12");
    assertThat(browser.text(".stepper")).contains("Went on from the start");
    press(browser, "k", "11");

    browser.type(":focus", "g").type(":focus", "jp");
    assertThat(browser.find(".go [name=turn]").getDomProperty("value")).isEqualTo("jp");
    browser.type(":focus", Keys.BACK_SPACE, Keys.BACK_SPACE, "44", Keys.ENTER);
    awaitTurn(browser, "44");
    browser.type(":focus", Keys.chord(Keys.ALT, "j"));
    awaitTurn(browser, "44");

    browser.type(":focus", "?").click("[data-use-keys]");
    try {
      browser.open(page() + "?turn=20").type(":focus", "j");
      awaitTurn(browser, "20");
    } finally {
      browser.run("localStorage.clear()");
    }
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void whatReadsAllOfALongChatComesAfterThePageAndFitsEveryScreen() {
    List<TestSpan> spans = new ArrayList<>();
    for (int number = 1; number <= 60; number++) {
      TestSpan turn = aTurn("chat", "STRASSE 東京都", "Sorry").atMinute(number);
      spans.addAll(List.of(turn, turn.tool("lookup").failing("<b>Timeout</b> " + number)));
    }
    api.send(spans.toArray(TestSpan[]::new));
    String search = "?find=" + Api.escape("straße 東京");
    assertThat(text(search)).contains("Count the hits", "List the turns");

    Browser browser = Browser.signedIn(api).open(page() + search);
    Browser.eventually(() -> assertThat(browser.text("#hits")).isEqualTo("Hit 1 of 60"));
    assertThat(browser.texts(".target mark.hit")).containsExactly("STRASSE", "東京");
    browser.type(":focus", "o");
    Browser.eventually(
        () ->
            assertThat(browser.run("return document.querySelectorAll('.outline li').length"))
                .isEqualTo(50L));
    browser.click("#problems .row a");
    Browser.eventually(() -> assertThat(browser.text("#problems")).contains("51 to 60 of 60"));
    assertThat(browser.text(".outline li")).contains("Turn 51", "lookup: <b>Timeout</b> 51");

    PageLook look = new PageLook(browser.click(".keys summary"));
    assertThat(look.accessibilityFaults()).isEmpty();
    look.inTheDark(() -> assertThat(look.accessibilityFaults()).isEmpty());
    look.onAPhone(() -> assertThat(look.scrollsSideways()).isFalse());
    browser.click(".outline li a");
    awaitTurn(browser, "51");
    assertThat(browser.text("#hits")).isEqualTo("Hit 51 of 60");
  }

  /** Zanzibar is said in turn 3 and is a tool's result in turn 50. Returns the step that fails. */
  private TestSpan sendSixtyTurns() {
    List<TestSpan> spans = new ArrayList<>();
    for (int number = 1; number <= 60; number++) {
      String reply =
          number == 3 ? "Off to Zanzibar" : "Here is answer " + (char) ('a' + number % 26);
      spans.add(aTurn("chat", "Question " + number, reply).atMinute(number));
    }
    TestSpan failedStep = spans.get(11).tool("lookup").failing("Timeout");
    spans.get(29).failing("Out of budget");
    spans.add(failedStep);
    spans.add(spans.get(49).tool("route").with("gen_ai.tool.call.result", "Via Zanzibar"));
    api.send(spans.toArray(TestSpan[]::new));
    return failedStep;
  }

  private static TestSpan modelCall(List<Object> input, Object output) {
    return TestSpan.aSpan("chat")
        .with("gen_ai.operation.name", "chat")
        .with("session.id", "chat")
        .with("gen_ai.input.messages", Json.OWN.writeValueAsString(input))
        .with("gen_ai.output.messages", Json.OWN.writeValueAsString(List.of(output)));
  }

  private String failureId(String name) {
    return api.get("/failures")
        .ok()
        .path("items")
        .valueStream()
        .filter(group -> group.path("name").asString().equals(name))
        .findFirst()
        .orElseThrow()
        .path("id")
        .asString();
  }

  private static Map<String, Object> part(String role, Map<String, String> part) {
    return Map.of("role", role, "parts", List.of(part));
  }

  private static void press(Browser browser, String key, String turn) {
    awaitTurn(browser.type(":focus", key), turn);
  }

  /** Waits until the turn has the focus and begins on the screen. */
  private static void awaitTurn(Browser browser, String turn) {
    String focused =
        """
        const { top } = document.activeElement.getBoundingClientRect();
        return document.readyState === "complete" && top >= 0 && top < innerHeight
          && document.activeElement.dataset.turn;
        """;
    Browser.eventually(() -> assertThat(browser.run(focused)).isEqualTo(turn));
  }

  private String target(String query) {
    return String.join(" ", shown(TARGET, query));
  }

  private List<String> shown(Pattern entry, String query) {
    return entry.matcher(text(query)).results().map(found -> found.group(1)).toList();
  }

  private String text(String query) {
    Api.Reply reply = pages.get(page() + query);
    assertThat(reply.status()).as(query).isEqualTo(200);
    return reply.text();
  }

  private String page() {
    return Links.conversation(api.find("chat").orElseThrow().path("id").asString());
  }
}
