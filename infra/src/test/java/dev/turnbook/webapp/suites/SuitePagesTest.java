package dev.turnbook.webapp.suites;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.PageClient;
import dev.turnbook.infra.support.PageLook;
import dev.turnbook.infra.support.PersonPages;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.quality.judges.JudgeClient;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.webapp.page.Links;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SuitePagesTest {
  private static final String ADD = "/app/suites/add-chat";

  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();
  private final PageClient pages = PageClient.signedIn(api);

  @Test
  void aSuiteIsMadeRenamedAndDeleted() {
    assertThat(pages.get("/app/suites").text()).contains("Turn a bad chat into a test");
    String page = pages.post("/app/suites", "name", "<b>Refunds</b>").header("Location");
    suite("Other");

    Api.Reply taken = pages.post(page, "name", "other");
    assertThat(taken.status()).isEqualTo(409);
    assertThat(taken.text()).contains("“Name” is taken", "&lt;b&gt;Refunds").doesNotContain("<b>");
    pages.post(page, "name", "Returns");
    assertThat(suiteNames()).containsExactly("Other", "Returns");
    pages.post(page + "/delete");
    assertThat(suiteNames()).containsExactly("Other");
  }

  @Test
  void oneClickMakesOneCaseInTheSuiteThatLastGotOne() {
    String first = failingChat("first");
    String made = pages.post(ADD, "conversation", first).header("Location");

    assertThat(suiteNames()).containsExactly("Regressions");
    assertThat(caseAt(made).path("assertions").toString())
        .isEqualTo("[{\"noSignal\":\"tool-error\"}]");
    assertThat(pages.get(made).text()).contains("Where is my order?", "value=\"lookup\"");
    assertThat(api.get("/audit/access?conversationId=" + first).ok().findValuesAsString("route"))
        .contains("GET /app/suites/{id}/cases/{caseId}");
    assertThat(pages.post(ADD, "conversation", first).header("Location")).isEqualTo(made);
    assertThat(pages.get(Links.conversation(first)).text())
        .contains("A case of <bdi>Regressions")
        .doesNotContain("Add to a suite");

    String later = suite("Second");
    pages.post(ADD, "conversation", failingChat("second"), "suite", later);
    assertThat(pages.post(ADD, "conversation", failingChat("third")).header("Location"))
        .startsWith("/app/suites/" + later);
  }

  @Test
  void aChatWithoutTheUsersWordsMakesNoSuite() {
    String chat = api.importMessages("mute", assistant("Hello")).ok().path("id").asString();

    Api.Reply refused = pages.post(ADD, "conversation", chat, "back", "https://example.com/");

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.text()).contains("no text that the user sent");
    assertThat(suiteNames()).isEmpty();
  }

  @Test
  void aRefusedCaseNamesItsFieldAndKeepsWhatWasTyped() {
    String suite = suite("Refunds");
    String form = "/app/suites/" + suite + "/new-case";

    Api.Reply refused =
        pages.post(form, "message2", "Refund it", "kind3", "noSignal", "value3", "lop");
    Api.Reply grown = pages.post(form, "message1", "Refund it", "more", "messages");

    assertThat(refused.status()).isEqualTo(400);
    assertThat(refused.text())
        .contains("“Value” of assertion 1 must be one of", "Refund it", "value=\"lop\"");
    assertThat(grown.text()).contains("Refund it", "name=\"message4\"");
    assertThat(api.call("GET", "/suites/" + suite + "/cases").ok().path("items")).isEmpty();
  }

  @Test
  void aReaderSeesCasesAndRunsAndGetsNoForm() {
    String suite = suite("Refunds");
    String page = addCase(suite, "{'persona':'vague','goal':'Get a refund'}");
    String older = api.post("/suites/" + suite + "/runs", "{}").ok().path("id").asString();
    String newer = api.post("/suites/" + suite + "/runs", "{}").ok().path("id").asString();
    PageClient reader = PersonPages.signedIn(api, Scope.READ);

    assertThat(reader.get("/app/suites").text()).contains("/app/runs/" + newer);
    assertThat(reader.get("/app/suites/" + suite).text())
        .contains("No assertions", "./turnbook test " + suite)
        .contains("/app/runs/compare?a=" + older + "&amp;b=" + newer)
        .doesNotContain("Delete", "Rename");
    assertThat(reader.get(page).text()).contains("Get a refund").doesNotContain("Save", "Delete");
    assertThat(reader.get(Links.conversation(failingChat("chat"))).text())
        .doesNotContain("Add to a suite");
  }

  @Test
  void anAdminChoosesAndRemovesTheModelForPersonas() {
    String connection =
        api.post("/integrations", "{\"type\":\"openai\",\"apiKey\":\"unused\"}")
            .ok()
            .path("id")
            .asString();
    Function<String, Api.Reply> choose =
        tokens ->
            pages.post(
                SuiteLinks.PERSONAS,
                "integration",
                connection,
                "model",
                "m",
                "dailyTokens",
                tokens);

    assertThat(choose.apply("5").text()).contains("“Tokens a day” must be");
    assertThat(choose.apply("20000").status()).isEqualTo(303);
    assertThat(pages.get(SuiteLinks.PERSONAS).text()).contains("0 of 20,000 tokens today");
    pages.post(SuiteLinks.PERSONAS + "/remove");
    assertThat(api.call("GET", "/personas").ok().has("model")).isFalse();
  }

  @Test
  void aCaseSaysThatItsMessagesHaveExpired(@TempDir Path folder) {
    try (TestServer own = new TestServer(folder)) {
      Api admin = own.admin();
      String chat = admin.importMessages("old", user("Old words")).ok().path("id").asString();
      String page = PageClient.signedIn(admin).post(ADD, "conversation", chat).header("Location");

      own.advance(Duration.ofDays(2));
      admin.call("PUT", "/retention", "{\"transcriptDays\":1}".getBytes(UTF_8)).ok();
      await().until(() -> admin.read("old").path("transcriptExpired").asBoolean());

      assertThat(PageClient.signedIn(admin).get(page).text())
          .contains("words have expired", "Delete this case?")
          .doesNotContain("Old words", "Save the case");
    }
  }

  @Test
  void aReviewerRefinesACaseAndIsBackInTheQueue() {
    failingChat("chat");
    Browser browser = Browser.signedIn(api).open(Links.REVIEW);
    URI place = URI.create(browser.url());

    browser.follow(".review .add-to-suite");
    assertThat(new PageLook(browser).accessibilityFaults()).isEmpty();
    browser.click("[name=remove1]").type("[name=value2]", "lookup").follow("#case .primary");

    assertThat(caseAt(browser.url()).path("assertions").toString())
        .isEqualTo("[{\"toolCalled\":\"lookup\"}]");
    String made = browser.url();
    String back = browser.follow("#way-back").url();
    assertThat(back).contains(place.getPath()).contains(place.getRawQuery().split("&"));
    assertThat(browser.follow(".review .is-case").url()).isEqualTo(made);
    browser.click("[command=show-modal]").follow("dialog .danger");
    assertThat(browser.url()).isEqualTo(back);

    browser.open("/app/issues/" + api.get("/issues").ok().at("/items/0/id").asString());
    browser.follow(".add-to-suite");
    assertThat(caseAt(browser.url()).at("/assertions/0/noSignal").asString())
        .isEqualTo("tool-error");
    assertThat(browser.text("#way-back")).isEqualTo("Back to the issue");
  }

  @Test
  void savingUnchangedChangesNothingAndTheFileLoadsElsewhere(@TempDir Path folder)
      throws IOException {
    String suite = suite("Refunds");
    List<String> cases =
        List.of(
            addCase(
                suite,
                """
                {'script':['\\n two\\n\\nlines ','a\\r\\nb\\rc </textarea>'],'assertions':[
                {'replyContains':'one\\ntwo','turn':2},{'judge':'%s','atLeast':0.30000000000000004}]}"""
                    .formatted(JudgeClient.paused(api).id())),
            addCase(suite, "{'persona':'You are\\r\\nterse.','goal':'A\\nrefund','maxTurns':3}"));
    byte[] file = pages.get("/app/suites/" + suite + "/file").body();
    Browser browser = Browser.signedIn(api);

    for (String page : cases) {
      browser.open(page).follow("#case .primary");
      assertThat(browser.text(".outcome")).endsWith("was saved.");
    }
    assertThat(pages.get("/app/suites/" + suite + "/file").body()).isEqualTo(file);

    pages.post("/app/suites/" + suite + "/delete");
    browser.open("/app/suites");
    browser.type("[type=file]", Files.write(folder.resolve("suite.json"), file).toString());
    browser.follow("#suite-file button");
    assertThat(browser.text("main > .outcome")).contains("2 cases added");
  }

  private String failingChat(String chat) {
    TestSpan turn = aTurn(chat, "Where is my order?", "I cannot tell.");
    api.send(turn, turn.tool("lookup").failing("Timeout"));
    return api.read(chat).path("id").asString();
  }

  private String suite(String name) {
    return api.post("/suites", "{\"name\":\"%s\"}".formatted(name)).ok().path("id").asString();
  }

  /** Returns the case's page. */
  private String addCase(String suite, String json) {
    String cases = "/suites/" + suite + "/cases";
    return "/app"
        + cases
        + '/'
        + api.post(cases, json.replace('\'', '"')).ok().path("id").asString();
  }

  private JsonNode caseAt(String page) {
    String cases = page.replaceFirst(".*?/app(/suites/[^/]+/cases).*", "$1");
    return api.call("GET", cases)
        .ok()
        .path("items")
        .valueStream()
        .filter(each -> page.contains(each.path("id").asString()))
        .findAny()
        .orElseThrow();
  }

  private List<String> suiteNames() {
    return api.call("GET", "/suites").ok().path("items").findValuesAsString("name");
  }
}
