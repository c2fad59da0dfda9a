package dev.turnbook.webapp.chat;

import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.unlisted.TestPage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StepsPageTest {
  private static final String HISTORY =
      "{'role':'user','content':'Hello'},{'role':'assistant','content':'Good day'},{'role':'user','content':'Where is it?'}";
  private static final String CALL =
      "{'role':'assistant','tool_calls':[{'id':'c1','function':{'name':'check_order','arguments':{'order':7}}}]}";
  private static final String RESULT =
      "{'role':'tool','tool_call_id':'c1','content':'<b>Friday</b>'}";

  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void aFailedTurnSaysWhyOnceAndNamesItsVersionAmongSeveral() {
    TestSpan alone = aTurn("chat", "One", null).failing("Out of budget").with("agent.version", "7");
    api.send(alone);
    assertThat(turnsOf(html(page())))
        .containsOnlyOnce("Out of budget")
        .doesNotContain("Agent version 7");

    TestSpan passedUp =
        aTurn("chat", "Two", null)
            .atMinute(1)
            .failing("ToolError: Timed out")
            .with("agent.version", "8");
    api.send(
        passedUp,
        passedUp.tool("lookup").failing("Timed out"),
        aTurn("chat", "Three", null).atMinute(2).failing(""));

    assertThat(turnsOf(html(page())))
        .containsOnlyOnce("Timed out")
        .containsOnlyOnce("The trace gives no reason")
        .contains("Agent version 7", "Agent version 8");
  }

  @Test
  void failedStepsShowPastTheFoldAndHundredsOfThemMakeABoundedPage() {
    TestSpan turn = aTurn("chat", "Go", "Done");
    List<TestSpan> spans = new ArrayList<>(List.of(turn));
    IntStream.range(0, 40).forEach(i -> spans.add(turn.tool("fine" + i)));
    spans.add(turn.tool("late").failing("Late failure"));
    api.send(spans.toArray(TestSpan[]::new));
    assertThat(html(page())).contains("10 more steps.", "Late failure").doesNotContain("fine30");

    api.send(
        IntStream.range(0, 400)
            .mapToObj(i -> turn.tool("retry").failing(i == 200 ? "A rare one" : "Busy"))
            .toArray(TestSpan[]::new));
    assertThat(html(page()))
        .contains("Late failure", "A rare one", "of which 198 failed")
        .hasSizeLessThan(110_000);
  }

  @Test
  void anImportedToolErrorShowsUnopenedAndPastTheFold() {
    String fine =
        "{'role':'tool','parts':[{'type':'tool_call_response','id':'a','response':'Fine'}]},";
    String body =
        "{'externalId':'chat','messages':[{'role':'user','parts':[{'type':'text','content':'Go'}]},"
            + fine.repeat(40)
            + fine.replace("Fine", "Error: no seat")
            + "{'role':'assistant','parts':[{'type':'text','content':'Sorry'}]}]}";
    api.post("/conversations", body.replace('\'', '"')).ok();

    Browser browser = Browser.signedIn(api).open(page());
    assertThat(browser.text(".aside.failed summary")).contains("Tool error", "Error: no seat");
    assertLooksRight(browser);
  }

  @Test
  void aModelCallShowsWhatIsNewFirstAndLeadsToItsJson() {
    TestSpan turn = aTurn("chat", "Where is it?", "On Friday");
    TestSpan first = modelCall(turn, HISTORY, CALL);
    TestSpan second =
        modelCall(
            turn,
            HISTORY + "," + CALL + "," + RESULT,
            "{'role':'assistant','content':'On Friday'}");
    TestSpan odd =
        turn.child("chat")
            .with("gen_ai.operation.name", "chat")
            .with("gen_ai.input.messages", "{\"rows\":[1]}");
    api.send(turn, first, second, odd);
    assertThat(api.read("chat").at("/turns/0").has("context")).isFalse();

    Browser browser = Browser.signedIn(api).open(Links.turn(id(), turn.traceId(), first.spanId()));
    assertThat(browser.texts(".step[open] > .inside > .line"))
        .containsExactly("User\nWhere is it?", "Assistant calls check_order\n{\"order\":7}");

    browser.open(Links.turn(id(), turn.traceId(), odd.spanId()));
    assertThat(browser.text(".step[open] .value")).contains("\"rows\": [");

    browser.open(Links.turn(id(), turn.traceId(), second.spanId()));
    assertThat(browser.texts(".step[open] > .inside > .line"))
        .containsExactly(
            "Assistant calls check_order\n{\"order\":7}",
            "Result of check_order\n<b>Friday</b>",
            "Assistant\nOn Friday");
    assertThat(browser.texts(".step[open] .inside summary"))
        .containsExactly("3 earlier messages", "System prompt", "1 tool definition");
    assertThat(browser.text(".step[open]")).doesNotContain("Good day", "Be brief");
    browser.click(".step[open] .history summary").click(".step[open] .system summary");
    assertThat(browser.text(".step[open]")).contains("Good day", "Be brief");
    assertLooksRight(browser);

    assertThat(browser.follow(".step[open] .json").text(".inside"))
        .contains("\"tool_call_id\": \"c1\"");
    assertThat(browser.follow(".tabs [href*=messages]").text(".inside"))
        .contains("Good day", "Be brief", "Finds an order");
    assertLooksRight(browser);
    assertThat(browser.follow(".home a").text(".target .step[open]"))
        .contains("Result of check_order");
  }

  @Test
  void stepsSitUnderTheirAgentsEvenWithoutContent() {
    TestSpan turn = aTurn("chat", "Refund it", "Done").with("gen_ai.agent.name", "triage");
    TestSpan ask = bareTool(turn, "ask_billing");
    TestSpan billing = agent(ask, "billing");
    TestSpan lookup = bareTool(billing, "find_invoice");
    TestSpan refunds = agent(billing, "refunds");
    TestSpan single = aTurn("chat", "Thanks", "Welcome").atMinute(1);
    TestSpan only = agent(single, "triage");
    api.send(
        turn,
        ask,
        billing,
        lookup,
        refunds,
        bareTool(refunds, "pay"),
        single,
        only,
        only.tool("close"));

    Browser browser = Browser.signedIn(api).open(page());
    assertThat(browser.texts(".steps > .step .name")).containsExactly("ask_billing", "close");
    assertThat(browser.texts(".agent-name strong")).containsExactly("billing", "refunds");
    assertThat(browser.texts(".steps > .agent > .step .name")).containsExactly("find_invoice");
    assertThat(browser.texts(".agent .agent .name")).containsExactly("pay");
    assertLooksRight(browser);
  }

  @Test
  void aRawSpanNamesItsOwnChatItsTestOrThatItIsHeld() {
    TestSpan turn = aTurn("chat", "One", "First");
    TestSpan ofOther =
        turn.child("other").with("gen_ai.conversation.id", "second-chat").saying("Two", "Second");
    TestSpan held = aSpan("nameless");
    TestSpan tested = aTurn(null, "Q", "A").with("test_result_id", "run-1");
    TestSpan wordless = aTurn("silent-chat", null, null);
    api.send(turn, ofOther, held, tested, wordless);

    assertThat(rawSpan(turn)).contains(Links.conversation(id()) + "?trace=" + turn.traceId());
    assertThat(rawSpan(ofOther)).contains(">second-chat</a>").doesNotContain(id());
    assertThat(rawSpan(held)).contains(">held</a>");
    assertThat(rawSpan(tested)).contains(TestPage.link("run-1"));
    assertThat(rawSpan(wordless)).contains("silent-chat, which is");
  }

  private static void assertLooksRight(Browser browser) {
    PageLook look = new PageLook(browser);
    assertThat(look.accessibilityFaults()).isEmpty();
    look.onAPhone(() -> assertThat(look.scrollsSideways()).isFalse());
    assertThat(browser.complaints()).isEmpty();
  }

  private static TestSpan modelCall(TestSpan parent, String input, String output) {
    return parent
        .child("chat")
        .with("gen_ai.operation.name", "chat")
        .with("gen_ai.system_instructions", "Be brief")
        .with(
            "gen_ai.tool.definitions",
            "[{\"name\":\"check_order\",\"description\":\"Finds an order\"}]")
        .with("gen_ai.input.messages", "[" + input.replace('\'', '"') + "]")
        .with("gen_ai.output.messages", "[" + output.replace('\'', '"') + "]");
  }

  private static TestSpan agent(TestSpan parent, String name) {
    return parent.child("invoke_agent " + name).with("gen_ai.operation.name", "invoke_agent");
  }

  private static TestSpan bareTool(TestSpan parent, String name) {
    return parent.child("execute_tool " + name).with("gen_ai.operation.name", "execute_tool");
  }

  private String rawSpan(TestSpan span) {
    return html(SpanPage.link(List.of(span.traceId()), span.spanId()));
  }

  private String html(String path) {
    return PageClient.signedIn(api).get(path).text();
  }

  private String id() {
    return api.read("chat").path("id").asString();
  }

  private String page() {
    return Links.conversation(id());
  }

  /** Leaves out the outline, which names each failure too. */
  private static String turnsOf(String page) {
    return page.substring(page.indexOf("<article"), page.lastIndexOf("</article>"));
  }
}
