package dev.turnbook.cli.runner;

import static dev.turnbook.cli.runner.StandInAgent.message;
import static dev.turnbook.cli.runner.StandInAgent.reply;
import static dev.turnbook.cli.runner.StandInAgent.send;
import static dev.turnbook.infra.support.Chats.user;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.infra.cli.Commands;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Programs;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class TestCommandTest {
  @TempDir Path folder;
  private Api admin = TestServer.shared().newWorkspace();
  private String key = testKey();

  @Test
  void theAgentGetsEachMessageWithItsHistoryAndOnlyItsOwnHeaders() throws Exception {
    Path suite = suite("{name: Two, script: [Hi, Bye], assertions: [replyContains: You said Bye]}");
    try (var agent = StandInAgent.replying(message -> "You said " + message)) {
      assertThat(
              test(suite, agent, "--header", "X-Team: a:b", "--header-env", "Authorization=TOKEN"))
          .contains("[1/1] passed: Two", "1 passed in", "Replies: median", "/app/runs/")
          .endsWith("exit 0");

      JsonNode second = agent.requests.get(1);
      assertThat(second.propertyNames()).containsExactly("test_result_id", "message", "history");
      assertThat(second.path("history").toString())
          .isEqualTo(
              """
              [{"role":"user","content":"Hi"},{"role":"assistant","content":"You said Hi"}]""");
      admin.get("/results/" + second.path("test_result_id").asString()).ok();
      assertThat(agent.headers.get(0).get("Authorization")).containsExactly("Bearer of-the-agent");
      assertThat(agent.headers.get(0).get("X-Team")).containsExactly("a:b");
      assertThat(agent.headers.get(0).entrySet().toString()).doesNotContain(key);
    }
  }

  @Test
  void anAgentThatGivesNoReplyIsAnErrorAndGetsNoMessageTwice() throws Exception {
    List<String> faults =
        List.of("silent", "trickle", "500", "401", "307", "html", "number", "huge", "hang-up");
    Path suite = suite(faults.stream().map(TestCommandTest::expectingOk).toArray(String[]::new));
    try (var agent =
        new StandInAgent(
            (request, exchange) -> {
              exchange.getResponseHeaders().add("Location", "/elsewhere");
              switch (message(request)) {
                case "silent" -> new CountDownLatch(1).await();
                case "trickle" -> {
                  exchange.sendResponseHeaders(200, 0);
                  while (true) {
                    exchange.getResponseBody().write(' ');
                    exchange.getResponseBody().flush();
                    Thread.sleep(50);
                  }
                }
                case "html" -> send(exchange, 200, "<html>".getBytes(UTF_8));
                case "number" -> send(exchange, 200, "{\"reply\":7}".getBytes(UTF_8));
                case "huge" -> reply(exchange, "ok".repeat(1 << 20));
                case "hang-up" -> throw new IOException("The connection is dropped");
                default ->
                    send(exchange, Integer.parseInt(message(request)), "Oops".getBytes(UTF_8));
              }
            })) {
      assertThat(test(suite, agent, "--timeout", 2, "--parallel", 9, "--junit", report()))
          .contains("0 passed, 9 errors")
          .endsWith("exit 2");
      assertThat(agent.messages()).containsExactlyInAnyOrderElementsOf(faults);
    }
    Map<String, String> causes =
        Map.of(
            "silent", "no whole answer within 2 s",
            "trickle", "no whole answer within 2 s",
            "500", "answered 500: \"Oops\"",
            "401", "answered 401. Give it credentials",
            "307", "a redirect, which is not followed",
            "html", "is not JSON: \"<html>\"",
            "number", "has no string \"reply\"",
            "huge", "larger than 1 MiB",
            "hang-up", "No answer from the agent");
    for (String fault : faults) {
      assertThat(inReport("//testcase[@name='%s']/error[@type='error']".formatted(fault)))
          .contains(causes.get(fault));
    }
  }

  @Test
  void anAgentThatIsDownIsAnError() throws IOException {
    String url = "http://127.0.0.1:" + Programs.freePort() + "/chat?token=secret";
    assertThat(run("test", suite(expectingOk("Hi")), "--agent", url))
        .contains("error: Hi", "Is it running?")
        .doesNotContain("secret")
        .endsWith("exit 2");
  }

  @Test
  void casesRunSideBySideUpToTheLimit() throws Exception {
    Path suite = suite(expectingOk("a"), expectingOk("b"), expectingOk("c"));
    CyclicBarrier together = new CyclicBarrier(3);
    AtomicInteger open = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    try (var agent =
        new StandInAgent(
            (request, exchange) -> {
              most.accumulateAndGet(open.incrementAndGet(), Math::max);
              together.await();
              open.decrementAndGet();
              reply(exchange, "ok");
            })) {
      assertThat(test(suite, agent, "--parallel", 3, "--trials", 2)).endsWith("exit 0");
    }
    assertThat(most).hasValue(3);
  }

  @Test
  void trialsThatDisagreeAreFlakyInTheRunAndInItsComparison() throws Exception {
    Path suite = suite(expectingOk("Moody"), expectingOk("Steady"), expectingOk("Other"));
    AtomicInteger moods = new AtomicInteger();
    try (var agent =
        StandInAgent.replying(
            message -> message.equals("Moody") && moods.incrementAndGet() == 3 ? "no" : "ok")) {
      assertThat(test(suite, agent)).endsWith("exit 0");
      assertThat(test("shop", agent, "--trials", 3, "--case", "Moody", "--case", "Steady"))
          .contains("failed: Moody (trial ", "5 passed, 1 failed", "First wrong turn: 1")
          .contains("Flaky: Moody (2 passed, 1 failed)")
          .endsWith("exit 1");
    }
    assertThat(run("suites", "runs", "shop")).containsPattern("^2\t.*\tfinished\t5 passed, 1 f");
    assertThat(run("suites", "compare", "shop").replaceAll(" +", " "))
        .contains("flaky Moody: passed -> 2 passed, 1 failed", "removed Other: passed -> not run")
        .contains("still passing 1 case", "Median reply: ");
    assertThat(run("suites", "compare", "shop", 2, 1)).startsWith("Run 2").contains("added");
    assertThat(run("suites", "compare", "shop", 1, 9)).contains("no run 9").endsWith("exit 1");
  }

  @Test
  void theReportParsesWhateverTheAgentSaysAndTellsUndecidedFromFailed() throws Exception {
    Path suite =
        suite(
            expectingOk("<a & b>"),
            expectingOk("Broken"),
            "{name: Untraced, script: [Hi], assertions: [toolNotCalled: refund]}");
    String odd = "]]> \u001b[2J \0 \ud83d \uffff 😀";
    try (var agent =
        new StandInAgent(
            (request, exchange) -> {
              if (message(request).equals("Broken")) {
                send(exchange, 500, odd.getBytes(UTF_8));
              } else {
                reply(exchange, odd);
              }
            })) {
      assertThat(test(suite, agent, "--wait", 1, "--junit", report()))
          .contains("undecided: Untraced")
          .doesNotContain("\u001b")
          .endsWith("exit 1");
    }
    assertThat(inReport("concat(//@tests, //@failures, //@errors)")).isEqualTo("312");
    assertThat(inReport("//testcase[@name='<a & b>']/failure")).contains("]]>", "😀");
    assertThat(inReport("//error[@type='undecided']/@message")).contains("No trace came");
  }

  @Test
  void aRunThatCannotBeMadeSaysWhyAndLeavesNoStaleReport() throws IOException {
    Path suite = suite(expectingOk("Hi"));
    run("suites", "load", suite);
    try (var agent = StandInAgent.replying(message -> "ok")) {
      Files.createDirectories(report().getParent());
      Files.writeString(report(), "<testsuites/>");
      assertThat(test("shpo", agent, "--junit", report()))
          .endsWith("No suite has the name or id \"shpo\". The suites are \"shop\".\nexit 2");
      assertThat(report()).doesNotExist();
      assertThat(test("shop", agent, "--case", "Ho")).endsWith("The cases are \"Hi\".\nexit 2");
      assertThat(test("shop", agent, "--key", "wrong")).contains("401").endsWith("exit 2");
      assertThat(test("shop", agent, "--url", "http://127.0.0.1:" + Programs.freePort()))
          .endsWith("Give another with --url.\nexit 2");
      assertThat(test("shop", agent, "--junit", suite.resolve("report.xml")))
          .contains("cannot be written")
          .endsWith("exit 2");
      assertThat(test(suite, agent, "--junit", suite)).endsWith("report.xml.\nexit 2");
      assertThat(test("shop", agent, "--header-env", "X-Key=UNSET")).endsWith("not set.\nexit 2");
      assertThat(agent.requests).isEmpty();
    }
    assertThat(run("suites", "runs", "shop")).isEqualTo("exit 0");
  }

  @Test
  void aChatThatIsErasedDuringItsTestEndsNoOtherAndIsThenLeftOut() throws Exception {
    String chat = admin.importMessages("chat", user("Forget me")).ok().path("id").asString();
    Path suite =
        suite(
            "{name: Recorded, conversationId: %s, assertions: [replyContains: ok]}".formatted(chat),
            expectingOk("Hi"));
    assertThat(run("suites", "load", suite, "--key", admin.key())).contains("2 added");
    try (var agent =
        StandInAgent.replying(
            message -> {
              if (message.equals("Forget me")) {
                admin.call("DELETE", "/conversations/" + chat).ok();
              }
              return "ok";
            })) {
      assertThat(test(suite, agent, "--parallel", 1))
          .contains("error: Recorded", "Its result is gone", "passed: Hi")
          .endsWith("exit 2");
      assertThat(test(suite, agent, "--junit", report()))
          .contains("Left out the case \"Recorded\"")
          .endsWith("exit 0");
    }
    assertThat(inReport("//testcase[skipped]/@name")).isEqualTo("Recorded");
  }

  @Test
  void aModelPlaysAPersonaUntilItIsDone() throws Exception {
    try (var server =
            new TestServer(folder.resolve("data"), Map.of(OutboundHosts.SETTING, "127.0.0.1"));
        var model = new StandInModel("openai");
        var agent = StandInAgent.replying(message -> "ok")) {
      admin = server.admin();
      key = testKey();
      Path suite = suite("{persona: vague, goal: A refund, assertions: [replyContains: ok]}");
      assertThat(test(suite, agent)).contains("No model plays personas").endsWith("exit 2");

      model.answering(
          request -> {
            int turn = model.requests.size();
            return model.saying(Map.of("done", turn > 2, "message", "Line " + turn));
          });
      Map<String, Object> choice =
          Map.of("integration", model.connect(admin), "model", "m", "dailyTokens", 1_000_000);
      admin.call("PUT", "/personas/model", Json.OWN.writeValueAsBytes(choice)).ok();

      assertThat(test(suite, agent)).endsWith("exit 0");
      assertThat(agent.messages()).containsExactly("Line 1", "Line 2");
    }
  }

  @Test
  void anExportLoadsBackUnchangedAndPruningDeletesWhatAFileLacks() throws IOException {
    run("suites", "load", suite(expectingOk("no"), expectingOk("007")));
    for (String name : List.of("out/shop.yml", "out/shop.json")) {
      assertThat(run("suites", "export", "shop", folder.resolve(name))).contains("Wrote 2 cases");
      assertThat(run("suites", "load", folder.resolve(name))).contains("0 added, 0 changed");
    }
    assertThat(run("suites", "export", "shop"))
        .isEqualTo(Files.readString(folder.resolve("out/shop.yml")) + "exit 0");
    assertThat(run("suites", "load", suite(expectingOk("no")), "--prune", "--key", admin.key()))
        .contains("1 removed");
    assertThat(run("suites", "list")).endsWith("\t1\tshop\nexit 0");
  }

  private static String expectingOk(String message) {
    return "{name: %s, script: [%s], assertions: [replyContains: ok]}".formatted(message, message);
  }

  private Path suite(String... cases) throws IOException {
    return Files.writeString(
        folder.resolve("suite.yaml"), "name: shop\ncases:\n- " + String.join("\n- ", cases));
  }

  private String testKey() {
    return admin
        .post("/keys", "{\"name\":\"ci\",\"scopes\":[\"test\"]}")
        .ok()
        .path("key")
        .asString();
  }

  private Path report() {
    return folder.resolve("reports/junit.xml");
  }

  private String inReport(String xpath) throws Exception {
    return XPathFactory.newDefaultInstance()
        .newXPath()
        .evaluate(
            xpath,
            DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(report().toFile()));
  }

  private String test(Object suite, StandInAgent agent, Object... options) {
    Object[] command = {"test", suite, "--agent", agent.url()};
    return run(ObjectArrays.concat(command, options, Object.class));
  }

  private String run(Object... arguments) {
    return Commands.run(
        Map.of(
            "TURNBOOK_URL",
            admin.url().toString(),
            "TURNBOOK_KEY",
            key,
            "TOKEN",
            "Bearer of-the-agent"),
        arguments);
  }
}
