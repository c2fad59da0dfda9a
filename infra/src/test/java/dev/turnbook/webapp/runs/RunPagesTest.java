package dev.turnbook.webapp.runs;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PersonPages;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;

class RunPagesTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";

  private final Api api = TestServer.shared().newWorkspace();
  private final PageClient pages = PageClient.signedIn(api);
  private final ScriptedSuite suite = new ScriptedSuite(api);

  @Test
  void aRunListsWhatNeedsAttentionFirstAndSaysWhatItsFiguresLeaveOut() {
    Stream.of("steady", "wobbly", MARKUP).forEach(suite::expectingYes);
    ScriptedSuite.Begun run = suite.begin(MARKUP, 2);
    run.answer(0, 100, "yes", "yes").answer(1, 200, "yes", "no").answer(2, 900, "no", "no");
    assertThat(text(run.page())).contains("No test has a trace");
    trace(run.result(0, 1), "gpt-4.1", 1000);
    trace(run.result(0, 2), "home-made", 3000);

    assertThat(text(run.page()))
        .contains(
            "Run 1: " + MARKUP + " Finished", "6 tests ✓ 3 passed ✕ 3 failed", "Cases 3 (1 flaky)")
        .contains("Cost per test $0.001 + unpriced", "Tokens per test 2,000")
        .contains("Median latency 200 ms", "95th percentile 900 ms")
        .contains("Traces came for only 2 of 6 tests", "leaves out 1 unpriced call")
        .containsSubsequence(
            MARKUP + " ✕ Failed",
            "wobbly ~ Flaky ✓ Passed, trial #1 ✕ Failed, trial #2",
            "steady ✓ Passed")
        .doesNotContain("Compare with");
    assertThat(pages.get(run.page()).text())
        .contains(RunLinks.result(run.result(1, 1)), RunLinks.turn(run.result(1, 2), 1, null))
        .contains("/app/suites/" + suite.id())
        .doesNotContain(MARKUP);
  }

  @Test
  void aRunWithManyTrialsHasFewerCasesOnAPage() {
    IntStream.rangeClosed(1, 11).forEach(n -> suite.expectingYes("case " + n));
    ScriptedSuite.Begun run = suite.begin("wide", 100);
    api.post("/runs/" + run.id() + "/stop", "").ok();

    assertThat(text(run.page()))
        .contains("Stopped", "1,100 unfinished", "case 10", "1 to 10 of 11")
        .doesNotContain("case 11", "Waiting");
    assertThat(text(run.page() + "?skip=10")).contains("case 11");
  }

  @Test
  void aRunningRunIsFollowedInPlace() {
    Stream.of("first", "second").forEach(suite::expectingYes);
    ScriptedSuite.Begun run = suite.begin("live", 1).answer(0, 5, "yes");
    Browser browser = Browser.signedIn(api).open(run.page());
    assertThat(browser.text("#run")).contains("Running", "1 unfinished", "Waiting");
    browser.click("[commandfor=delete]");

    run.answer(1, 5, "no");

    Browser.eventually(
        () ->
            assertThat(browser.run("return document.querySelector('#run').textContent").toString())
                .contains("Finished", "1 failed")
                .doesNotContain("Waiting"));
    assertThat(browser.texts("tbody th")).containsExactly("second", "first");
    assertThat(browser.text("dialog[open]")).contains("Delete run 1?");
    assertThat(browser.complaints()).isEmpty();
  }

  @Test
  void aReviewerDeletesARunAndAReaderCannot() {
    suite.expectingYes("only");
    ScriptedSuite.Begun run = suite.begin("old", 1);
    PageClient reader = PersonPages.signedIn(api, Scope.READ);
    assertThat(PageText.of(reader.get(run.page()))).doesNotContain("Delete");
    assertThat(reader.post(run.page() + "/delete").status()).isEqualTo(403);

    Api.Reply deleted = PersonPages.signedIn(api, Scope.REVIEW).post(run.page() + "/delete");

    assertThat(deleted.header("Location")).isEqualTo("/app/suites/" + suite.id());
    assertThat(pages.get(run.page()).status()).isEqualTo(404);
    assertThat(pages.get(RunLinks.result(run.result(0, 1))).status()).isEqualTo(404);
  }

  @Test
  void twoRunsCompareByCaseWithTheirFigures() {
    Stream.of("steady", "wobbly", "mended", MARKUP).forEach(suite::expectingYes);
    ScriptedSuite.Begun a = suite.begin(MARKUP, 2);
    a.answer(0, 400, "yes", "yes")
        .answer(1, 400, "no", "no")
        .answer(2, 400, "no", "no")
        .answer(3, 400, "yes", "yes");
    suite.expectingYes("new");
    ScriptedSuite.Begun b = suite.begin("shorter", 2);
    b.answer(0, 500, "yes", "yes")
        .answer(1, 500, "yes", "no")
        .answer(2, 500, "yes", "yes")
        .answer(3, 500, "no", "no")
        .answer(4, 9000, "yes", "yes");
    trace(a.result(0, 1), "gpt-4.1", 2000);
    trace(b.result(0, 1), "gpt-4.1", 1000);
    String address = RunLinks.comparison(a.id(), b.id());

    assertThat(text(address))
        .contains("From run 1 to run 2, 1 case is fixed, 1 is broken and 1 is flaky.")
        .contains("Over 4 shared cases", "Tests passed 4 of 8 5 of 8 +13 percentage points")
        .contains("Cost per test $0.004 $0.002 −$0.002 (−50%)")
        .contains("95th percentile latency 400 ms 500 ms +100 ms (+25%)")
        .contains("Run 2: Traces came for only 1 of 8 tests")
        .containsSubsequence(
            "Broken (1)",
            MARKUP,
            "Fixed (1)",
            "mended",
            "Flaky (1)",
            "wobbly",
            "Added (1)",
            "new Not in this run",
            "Still passing (1)",
            "steady")
        .doesNotContain("--trials", "Edited");
    assertThat(pages.get(address).text()).doesNotContain(MARKUP);
    for (ScriptedSuite.Begun run : List.of(a, b)) {
      assertThat(pages.get(run.page()).text()).contains(HtmlUtils.htmlEscape(address));
    }
  }

  @Test
  void aComparisonSaysWhatItCannotTell() {
    String edited = suite.expectingYes("eased");
    suite.expectingYes("unplayed");
    ScriptedSuite.Begun a = suite.begin("before", 1).answer(0, 5, "no");
    String eased =
        "{\"name\":\"eased\",\"script\":[\"Well?\"],\"assertions\":[{\"replyContains\":\"no\"}]}";
    api.call(
            "PUT",
            "/suites/%s/cases/%s".formatted(suite.id(), edited),
            eased.getBytes(UTF_8),
            "Content-Type",
            "application/json")
        .ok();
    ScriptedSuite.Begun b = suite.begin("after", 1).answer(0, 5, "no").answer(1, 5, "yes");

    assertThat(text(RunLinks.comparison(a.id(), b.id())))
        .contains("1 case is fixed, none is broken and none is flaky; 1 could not be compared.")
        .contains("chance cannot be told from change", "--trials")
        .contains("Run 1 is still running", "1 case was edited", "eased Edited")
        .contains("there are no figures to compare");
    Api.Reply half = pages.get(RunLinks.COMPARE + "?a=" + a.id());
    assertThat(half.status()).isEqualTo(400);
    assertThat(half.text()).contains("A comparison needs two runs");
  }

  @Test
  void anotherWorkspaceSeesNothingOfARun() {
    suite.expectingYes("only");
    ScriptedSuite.Begun run = suite.begin("ours", 1);
    PageClient other = PageClient.signedIn(TestServer.shared().newWorkspace());

    assertThat(
            List.of(
                run.page(),
                run.page() + "/progress",
                RunLinks.result(run.result(0, 1)),
                RunLinks.comparison(run.id(), run.id())))
        .allMatch(
            address -> other.get(address).status() == 404 && pages.get(address).status() == 200);
    assertThat(other.post(run.page() + "/delete").status()).isEqualTo(404);
  }

  private void trace(String result, String model, long tokens) {
    TestSpan turn = aTurn(result, "Well?", "yes");
    api.send(
        turn,
        turn.child("chat")
            .with("gen_ai.operation.name", "chat")
            .with("gen_ai.request.model", model)
            .with("gen_ai.usage.input_tokens", tokens));
    api.get("/tests/" + result).ok();
  }

  private String text(String address) {
    return PageText.of(pages.get(address));
  }
}
