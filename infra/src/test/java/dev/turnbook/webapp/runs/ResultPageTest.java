package dev.turnbook.webapp.runs;

import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.webapp.page.Links;
import dev.turnbook.webapp.unlisted.UnlistedPage;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.util.HtmlUtils;

class ResultPageTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private final Api api = TestServer.shared().newWorkspace();
  private final PageClient pages = PageClient.signedIn(api);
  private final ScriptedSuite suite = new ScriptedSuite(api);

  @Test
  void eachAssertionLeadsToWhatDecidedIt() {
    suite.add(
        MARKUP,
        List.of("Hello", MARKUP, "Bye"),
        List.of(
            Map.of("replyContains", "welcome"),
            Map.of("toolNotCalled", MARKUP),
            Map.of("toolCalled", "refund")));
    ScriptedSuite.Begun run = suite.begin(MARKUP, 2);
    String id = run.result(0, 1);
    TestSpan second = aTurn(id, MARKUP, "Done " + MARKUP).atMinute(1);
    TestSpan call =
        second.tool(MARKUP).with("gen_ai.tool.call.arguments", "{\"order\":7}").failing("Timeout");
    api.send(aTurn(id, "Hello", "Welcome"), second, call);
    run.play(id, 250, List.of("Welcome", "Done " + MARKUP, "Bye"), null);

    String html = pages.get(RunLinks.result(id)).text();

    assertThat(PageText.of(html))
        .contains("It first went wrong in turn 2 of 3.", "Trial 1 of 2")
        .containsSubsequence(
            "Assertions",
            "✓ Passed A reply contains",
            "✕ Failed The tool " + MARKUP,
            "The step in turn 2",
            "? Undecided",
            "No trace of turn 3 came.");
    assertThat(turn(html, 1))
        .contains("Passed A reply contains", "Replied in 250 ms")
        .doesNotContain("went wrong");
    assertThat(turn(html, 2))
        .contains(
            "First turn that went wrong",
            "Done " + MARKUP,
            "is not called",
            "\"order\"",
            "past the failure of");
    assertThat(turn(html, 3)).contains("No trace of this turn came");
    assertThat(html)
        .contains(run.page(), RunLinks.result(run.result(0, 2)))
        .contains(HtmlUtils.htmlEscape(RunLinks.turn(id, 2, call.spanId())))
        .doesNotContain(MARKUP, "failed\" open");
    assertThat(pages.get(RunLinks.turn(id, 2, call.spanId())).text()).contains("failed\" open");
    assertThat(pages.get(UnlistedPage.PATH).text()).contains(RunLinks.result(id));
  }

  @Test
  void anAgentsErrorStandsAtItsTurn() {
    suite.add("down", List.of("One", "Two"), List.of(Map.of("replyContains", "yes")));
    ScriptedSuite.Begun run = suite.begin("first", 1);
    run.play(run.result(0, 1), 5, List.of("no"), "It answered 502: " + MARKUP);

    String html = pages.get(RunLinks.result(run.result(0, 1))).text();

    assertThat(PageText.of(html))
        .contains(
            "! Error",
            "no reply in turn 2, which is an error and not a failure",
            "Not checked A reply contains");
    assertThat(turn(html, 2)).contains("The agent gave no reply. It answered 502: " + MARKUP);
    assertThat(html).doesNotContain(MARKUP);
  }

  @Test
  void aResultSaysWhyItShowsLittle() {
    suite.add("bare", List.of("Hello"), List.of());
    ScriptedSuite.Begun run = suite.begin("first", 3).answer(0, 5, "Hi", "Private words");
    api.send(aTurn(run.result(0, 2), "Hello", "Private words"));
    api.post("/erasures", "{\"externalId\":\"%s\"}".formatted(run.result(0, 2))).ok();

    assertThat(text(run.result(0, 1))).contains("Undecided", "had no assertions");
    Browser.eventually(
        () ->
            assertThat(text(run.result(0, 2)))
                .contains("words were deleted")
                .doesNotContain("Private"));
    assertThat(text(run.result(0, 3))).contains("Waiting", "has not begun");
    api.post("/runs/" + run.id() + "/stop", "").ok();
    assertThat(text(run.result(0, 3))).contains("The run stopped before this test ended");
  }

  @Test
  void aLongChatIsShownInPagesAndALongReplyInPart() {
    suite.add(
        "long",
        IntStream.rangeClosed(1, 200).mapToObj(n -> "Question " + n).toList(),
        List.of(Map.of("replyContains", "yes", "turn", 150)));
    ScriptedSuite.Begun run = suite.begin("first", 1);
    String id = run.result(0, 1);
    run.play(id, 5, Collections.nCopies(200, "no ".repeat(1500) + "THE END"), null);

    assertThat(text(id))
        .contains("turn 150 of 200", "1 to 20 of 200")
        .doesNotContain("Question 21", "THE END");
    assertThat(turn(pages.get(RunLinks.turn(id, 150, null)).text(), 150))
        .contains("First turn that went wrong", "Show all");
    assertThat(text(id + "?turn=150&whole=true"))
        .contains("Question 150", "THE END")
        .doesNotContain("Question 151");
    assertThat(text(id + "?turn=999")).contains("Question 200");
  }

  @Test
  void readingAReplayIsLoggedAsReadingItsConversation() {
    String source = api.importMessages("real", user("Refund it")).ok().path("id").asString();
    suite.add(Map.of("conversationId", source, "assertions", List.of()));
    ScriptedSuite.Begun run = suite.begin("first", 1).answer(0, 5, "No");

    assertThat(pages.get(RunLinks.result(run.result(0, 1))).text())
        .contains("Refund it", Links.conversation(source));
    Browser.eventually(
        () ->
            assertThat(api.accesses("conversationId=" + source))
                .anyMatch(entry -> entry.contains("GET /app/results/{id}")));
  }

  @Test
  void aJudgesQuotesAreMarkedAsAModelsChoice(@TempDir Path folder) {
    try (StandInModel model = new StandInModel("anthropic");
        TestServer server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"))) {
      Api admin = server.admin();
      Map<String, Object> verdict = new HashMap<>(StandInModel.verdict(0.1, "fail", "cannot help"));
      verdict.put("explanation", MARKUP);
      verdict.put("evidence", List.of(Map.of("messageIndex", 3, "quote", "cannot help")));
      model.answering(request -> model.saying(verdict));
      String judge =
          admin
              .post(
                  "/judges",
                  "{\"name\":\"helped\",\"prompt\":\"Did it help?\",\"model\":\"m\",\"dailyTokens\":100000,\"integration\":\"%s\"}"
                      .formatted(model.connect(admin)))
              .ok()
              .path("id")
              .asString();
      ScriptedSuite judged = new ScriptedSuite(admin);
      judged.add(
          "judged", List.of("Hello", "Swap it"), List.of(Map.of("judge", judge, "atLeast", 0.5)));
      ScriptedSuite.Begun run = judged.begin("first", 1);
      run.play(run.result(0, 1), 5, List.of("Hi", "I cannot help."), null);

      String html = PageClient.signedIn(admin).get(RunLinks.result(run.result(0, 1))).text();

      assertThat(turn(html, 2))
          .contains("The model wrote: " + MARKUP, "Quotes chosen by a model Turn 2: “cannot help”");
      assertThat(html).doesNotContain(MARKUP);
    }
  }

  private String text(String result) {
    return PageText.of(pages.get(RunLinks.result(result)));
  }

  private static String turn(String html, int number) {
    int start = html.indexOf("id=\"turn-" + number + '"');
    return PageText.of(html.substring(start, html.indexOf("</article>", start)));
  }
}
