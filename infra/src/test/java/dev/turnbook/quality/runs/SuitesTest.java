package dev.turnbook.quality.runs;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.StandInModel.verdict;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Browser;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.identity.Scope;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** One server, which may reach a stand-in model. Each test has a workspace of its own. */
class SuitesTest {
  @TempDir static Path folder;
  @AutoClose private static TestServer server;

  private final String workspace = UUID.randomUUID().toString();
  private final Api api = server.keyOf(workspace, Scope.ADMIN);
  private final SuiteApi suite = SuiteApi.create(api);
  @AutoClose private final StandInModel model = new StandInModel("openai");

  @BeforeAll
  static void start() {
    server = new TestServer(folder, Map.of(OutboundHosts.SETTING, "127.0.0.1"));
  }

  @Test
  void aCaseOfAConversationSendsItsMessagesAsTheyWere() {
    suite.add("{'conversationId':'%s','assertions':[{'replyContains':'REFUNDED'}]}", chat()).ok();
    api.importMessages("real", user("Something else")).ok();

    JsonNode failed = suite.beginOne().play("No.");

    assertThat(failed.path("turns").findValuesAsString("message"))
        .containsExactly("Refund order 7", "Please");
    assertThat(states(failed)).isEqualTo("failed: failed");
    assertThat(failed.path("firstWrongTurn").asInt()).isEqualTo(2);
    assertThat(states(suite.beginOne().play("It is refunded."))).isEqualTo("passed: passed");
  }

  @Test
  void assertionsAboutStepsAreDecidedByTracesAndUndecidedWithoutThem() {
    suite
        .add(
            """
        {'script':['Refund order 7'],'assertions':[{'toolCalled':'refund'},{'toolCalled':'look'},
          {'toolNotCalled':'refund'},{'toolNotCalled':'look'},{'noSignal':'tool-error'},{'noSignal':'loop'}]}""")
        .ok();
    SuiteApi.Result test = suite.beginOne();
    TestSpan root = aTurn(test.id(), "Refund order 7", "No.");
    TestSpan refund = root.tool("refund").failing("Declined");
    test.talk("No.", message -> api.send(refund, root));

    JsonNode result = test.check(true);

    assertThat(states(result)).isEqualTo("failed: passed failed failed passed failed passed");
    assertThat(result.at("/findings/0/spanId").asString()).isEqualTo(refund.spanId());
    assertThat(states(suite.beginOne().play("No.")))
        .isEqualTo("undecided:" + " undecided".repeat(6));
  }

  @Test
  void aCheckWaitsForTheRootAndAnEndedResultStaysAsItIs() {
    suite.add("{'script':['Refund'],'assertions':[{'toolNotCalled':'delete'}]}").ok();
    List<SuiteApi.Result> tests = suite.begin("{'trials':2}");
    List<TestSpan> roots = tests.stream().map(test -> aTurn(test.id(), "Refund", "Done.")).toList();
    for (int i = 0; i < 2; i++) {
      TestSpan step = roots.get(i).tool("look").with("session.id", tests.get(i).id());
      tests.get(i).talk("Done.", message -> api.send(step));
      assertThat(states(tests.get(i).check(true))).isEqualTo("running:");
    }
    assertThat(tests.get(1).check(false).at("/findings/0/detail").asString())
        .startsWith("Only a part");

    api.sendWithoutWaiting(roots);

    assertThat(states(tests.get(0).check(true))).isEqualTo("passed: passed");
    JsonNode late = tests.get(1).check(true);
    assertThat(states(late)).isEqualTo("undecided: undecided");
    assertThat(late.at("/turns/0/traced/0/assistant").asString()).isEqualTo("Done.");
  }

  @Test
  void aSpanAroundSomeStepsIsNoRoot() {
    suite.add("{'script':['Refund'],'assertions':[{'toolNotCalled':'delete'}]}").ok();
    SuiteApi.Result test = suite.beginOne();
    TestSpan node = aTurn(test.id(), "Refund", "Done.").child("node").with("session.id", test.id());
    test.talk("Done.", message -> api.send(node));

    assertThat(states(test.check(false))).isEqualTo("undecided: undecided");
  }

  @Test
  void erasingTheAgentsOwnChatTakesTheResultsWords() {
    suite.add("{'script':['Who am I?'],'assertions':[{'replyContains':'Ada'}]}").ok();
    SuiteApi.Result test = suite.beginOne();
    test.play("You are Ada Byron.");
    api.send(
        aTurn("own", "Who am I?", "You are Ada Byron.")
            .with("test_result_id", test.id())
            .with("user.id", "ada"));
    assertThat(suite.call("POST", "/access-requests", "{'userId':'ada'}").text())
        .contains("test-result");

    suite.call("POST", "/erasures", "{'userId':'ada'}").ok();

    JsonNode result = api.get(test.path()).ok();
    assertThat(result.path("state").asString()).isEqualTo("passed");
    assertThat(result.toString()).doesNotContain("Byron");
  }

  @Test
  void aTestSeesOnlyItsOwnTracesOfAChatThatItShares() {
    TestSpan real = aTurn("ci", "Refund", "Done.");
    api.send(real, real.tool("refund"));
    suite.add("{'script':['Refund'],'assertions':[{'toolCalled':'refund'}]}").ok();
    List<String> states = new ArrayList<>();
    for (String tool : List.of("refund", "look")) {
      SuiteApi.Result test = suite.beginOne();
      TestSpan root = aTurn("ci", "Refund", "Done.").with("test_result_id", test.id());
      test.talk("Done.", message -> api.send(root, root.tool(tool)));
      states.add(states(test.check(true)));
    }
    assertThat(states).containsExactly("passed: passed", "failed: failed");
  }

  @Test
  void anAgentThatGivesNoReplyIsAnErrorAndAnIncompleteReportIsRefused() {
    suite.add("{'script':['One','Two'],'assertions':[{'replyContains':'x'}]}").ok();
    SuiteApi.Result test = suite.beginOne();
    assertThat(test.post("/check", Map.of()).refusal()).startsWith("409 The test has not begun");
    test.next();
    test.answer("One", "No.");
    assertThat(test.post("/check", Map.of()).refusal()).startsWith("400 Without an error");
    test.turns().add(Map.of("message", "Two"));

    JsonNode result = test.post("/check", Map.of("error", "No answer in 60 s")).ok();

    assertThat(states(result)).isEqualTo("error:");
    assertThat(result.path("firstWrongTurn").asInt()).isEqualTo(2);
    assertThat(api.get("/runs/" + test.run()).ok().at("/figures/tests").asInt()).isZero();
  }

  @Test
  void aPersonaSpeaksUntilItIsDoneOrHasNoTurnsLeft() {
    suite.chooseModel(model.connect(api), 1_000_000);
    suite.add("{'persona':'impatient','goal':'Get a refund','maxTurns':3}").ok();
    model.answering(
        request ->
            model.saying(
                Map.of("done", request.toString().contains("Refunded."), "message", "Now!")));

    assertThat(suite.beginOne().play("No.").path("turns")).hasSize(3);
    assertThat(suite.beginOne().play("Refunded.").path("turns")).hasSize(1);

    assertThat(model.requests).hasSize(5).first().asString().contains("in a hurry", "Get a refund");
    assertThat(api.call("GET", "/personas").ok().path("tokensToday").asInt()).isEqualTo(5 * 440);
    assertThat(api.get("/audit/changes?subject=personas").ok().path("items").toString())
        .contains("dailyTokens");
  }

  @Test
  void aPersonaWithoutAModelAnAnswerOrTokensIsAnError() {
    suite.add("{'persona':'plain','goal':'%s'}", "語".repeat(4000)).ok();
    assertThat(error()).startsWith("No model plays personas");

    String integration = model.connect(api);
    suite.chooseModel(integration, 1_000_000);
    model.answering(request -> model.saying("no JSON"));
    for (int i = 0; i < 3; i++) {
      assertThat(error()).startsWith("The model of the personas failed");
    }
    suite.chooseModel(integration, 10_000);
    assertThat(error()).startsWith("Too few of the 10000 daily tokens");
    assertThat(model.requests).hasSize(6);

    suite.chooseModel(integration, 1_000_000);
    api.call("DELETE", "/integrations/" + integration);
    assertThat(error()).startsWith("The model of the personas failed");
  }

  @Test
  void aJudgeDecidesByItsValueAndLeavesNoScore() {
    String judge = judge();
    suite.add("{'script':['Refund'],'assertions':[{'judge':'%s','atLeast':0.5}]}", judge).ok();
    model.answering(
        request ->
            model.saying(
                verdict(request.toString().contains("Go away") ? 0.2 : 0.5, "fail", "Go away")));

    JsonNode failed = suite.beginOne().playTraced("Go away.", "look");

    assertThat(states(failed)).isEqualTo("failed: failed");
    assertThat(failed.at("/findings/0/evidence/0/quote").asString()).isEqualTo("Go away");
    assertThat(model.requests.get(0).toString()).contains("Friday");
    assertThat(states(suite.beginOne().play("Done."))).isEqualTo("passed: passed");
    assertThat(api.get("/export?table=scores").text()).doesNotContain("helped");
    api.call("DELETE", "/judges/" + judge).ok();
    assertThat(states(suite.beginOne().play("Done."))).isEqualTo("error: error");
  }

  @Test
  void resultsAndModelsGetMaskedWordsWhileAssertionsHoldOfTheRealOnes() {
    suite
        .call(
            "PUT",
            "/masking",
            "{'detect':['email'],'patterns':[{'name':'code','regex':'X[0-9]+'}]}")
        .ok();
    suite.chooseModel(model.connect(api), 1_000_000);
    suite
        .add(
            """
        {'persona':'plain','goal':'Get an address','maxTurns':2,'assertions':[{'replyContains':'ann@example'},
          {'toolCalled':'look_X7'},{'toolNotCalled':'look_X7'},{'judge':'%s','atLeast':0.5}]}""",
            judge())
        .ok();
    model.answering(
        request ->
            model.saying(
                request.toString().contains("You play a user")
                    ? Map.of("done", false, "message", "Whom do I write to?")
                    : verdict(1, "pass", "")));

    JsonNode result = suite.beginOne().playTraced("Write to ann@example.com", "look_X7");

    assertThat(states(result)).isEqualTo("failed: passed passed failed passed");
    assertThat(List.of(result.toString(), model.requests.toString()))
        .allSatisfy(text -> assertThat(text).contains("[email:").doesNotContain("ann@example.com"));
  }

  @Test
  void expiryTakesAResultsWordsAndLeavesACaseThatSaysSo() {
    suite.add("{'conversationId':'%s','assertions':[{'replyContains':'No'}]}", chat()).ok();
    SuiteApi.Result before = suite.beginOne();
    before.play("No.");
    String file = api.call("GET", suite.path() + "/file").text();
    server.advance(Duration.ofDays(3));

    suite.call("PUT", "/retention", "{'transcriptDays':2}").ok();

    Browser.eventually(
        () -> assertThat(api.get(before.path()).ok().path("wordsDeleted").asBoolean()).isTrue());
    assertThat(api.get(before.path()).text())
        .contains("\"state\":\"passed\"")
        .doesNotContain("order 7");
    assertThat(api.post("/suites/load?prune=true", file).ok().path("leftOut")).hasSize(1);
    assertThat(error()).isEqualTo("The conversation's words have expired.");
  }

  @Test
  void aFileLoadsAsItWasWrittenAndARefusalChangesNothing() {
    suite.add("{'name':'chat','conversationId':'%s','messages':1}", chat()).ok();
    suite
        .add("{'name':'script','script':['Hello'],'assertions':[{'noSignal':'loop','turn':1}]}")
        .ok();
    suite.add("{'name':'persona','persona':'vague','goal':'Get help'}").ok();
    String file = api.call("GET", suite.path() + "/file").text();
    assertThat(file).doesNotContain("order 7");
    assertThat(counts(api.post("/suites/load", file))).containsExactly(0, 0, 0);

    assertThat(
            suite
                .call(
                    "POST",
                    "/suites/load?prune=true",
                    "{'name':'refunds','cases':[{'script':['New']},{'name':'lost','conversationId':'none'}]}")
                .refusal())
        .startsWith("400 In the case")
        .contains("lost");
    assertThat(api.call("GET", suite.path() + "/file").text()).isEqualTo(file);

    String scripts = api.call("GET", suite.path() + "/file?asScripts=true").text();
    assertThat(scripts).contains("order 7").doesNotContain("Please");
    assertThat(counts(server.newWorkspace().post("/suites/load", scripts)))
        .containsExactly(3, 0, 0);
    assertThat(
            counts(
                suite.call(
                    "POST",
                    "/suites/load?prune=true",
                    "{'name':'refunds','cases':[{'script':['New']},{'name':'script','script':['Bye']}]}")))
        .containsExactly(1, 1, 2);
  }

  @Test
  void aKeyThatOnlyTestsGetsNoWordsBeyondTheCases() {
    String id = chat();
    suite.add("{'conversationId':'%s','messages':1}", id).ok();
    SuiteApi runner = new SuiteApi(server.keyOf(workspace, Scope.TEST), suite.id());

    runner.api().post("/suites/load", api.call("GET", suite.path() + "/file").text()).ok();

    assertThat(
            runner
                .call("POST", "/suites/load?prune=true", "{'name':'refunds','cases':[]}")
                .refusal())
        .startsWith("403");
    assertThat(runner.beginOne().play("No.").path("turns")).hasSize(1);
    assertThat(
            runner
                .call(
                    "POST",
                    "/suites/load",
                    "{'name':'more','cases':[{'messages':2,'conversationId':'" + id + "'}]}")
                .refusal())
        .startsWith("403")
        .contains("scope read");
    assertThat(runner.api().get("/conversations/" + id).status()).isEqualTo(403);
    assertThat(api.call("GET", "/suites").ok().path("items")).hasSize(1);
    assertThat(SuiteApi.create(server.newWorkspace()).add("{'conversationId':'%s'}", id).status())
        .isEqualTo(404);
  }

  @Test
  void twoRunsCompareByCaseWithTheFlakyOnesMarked() {
    List.of("fixed", "flaky")
        .forEach(
            name ->
                suite.add("{'script':['%s'],'assertions':[{'replyContains':'yes'}]}", name).ok());
    List<String> runs = new ArrayList<>();
    for (List<String> replies :
        List.of(List.of("no", "no", "yes", "yes"), List.of("yes", "yes", "yes", "no"))) {
      List<SuiteApi.Result> tests = suite.begin("{'trials':2}");
      Streams.forEachPair(tests.stream(), replies.stream(), SuiteApi.Result::play);
      runs.add(tests.get(0).run());
    }

    JsonNode comparison = api.get("/runs/" + String.join("/compare/", runs)).ok();

    assertThat(comparison.path("cases").findValuesAsString("change"))
        .containsExactly("fixed", "flaky");
    assertThat(comparison.at("/shared/b/latencyP50Ms").asInt()).isEqualTo(100);
    assertThat(comparison.at("/b/tests/passed").asInt()).isEqualTo(3);
  }

  @Test
  void aRunOfManyTestsHasEachOnceAndCanBeStoppedAndDeleted() {
    Stream.of("One", "Two", "Three").forEach(text -> suite.add("{'script':['%s']}", text).ok());
    assertThat(suite.call("POST", suite.path() + "/runs", "{'caseIds':['none']}").refusal())
        .startsWith("404 No case");
    List<SuiteApi.Result> tests = suite.begin("{'trials':70}");
    String run = "/runs/" + tests.get(0).run();

    assertThat(tests).hasSize(210).doesNotHaveDuplicates();
    assertThat(api.call("POST", run + "/stop").ok().path("state").asString()).isEqualTo("stopped");
    api.call("DELETE", run).ok();
    assertThat(api.get(tests.get(0).path()).status()).isEqualTo(404);
    assertThat(api.call("GET", suite.path() + "/runs").ok().path("items")).isEmpty();
  }

  private String chat() {
    return api.importMessages("real", user("Refund order 7"), assistant("No."), user("Please"))
        .ok()
        .path("id")
        .asString();
  }

  private String judge() {
    String json =
        "{'name':'helped','prompt':'Did it help?','integration':'%s','model':'m','dailyTokens':1000000,'quietSeconds':0}";
    return suite
        .call("POST", "/judges", json.formatted(model.connect(api)))
        .ok()
        .path("id")
        .asString();
  }

  /** Of a new test that the server ends before its first message. */
  private String error() {
    SuiteApi.Result test = suite.beginOne();
    assertThat(test.next().path("messages")).isEmpty();
    return api.get(test.path()).ok().path("error").asString();
  }

  /** The result's state, and then each finding's. */
  private static String states(JsonNode result) {
    return result
        .path("findings")
        .valueStream()
        .map(finding -> ' ' + finding.path("state").asString())
        .collect(Collectors.joining("", result.path("state").asString() + ':', ""));
  }

  private static List<Integer> counts(Api.Reply loaded) {
    return Stream.of("added", "changed", "removed")
        .map(field -> loaded.ok().path(field).asInt())
        .toList();
  }
}
