package dev.turnbook.quality.judges;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.StandInModel.verdict;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.command.conversation.ConversationCommand;
import dev.turnbook.command.conversation.ConversationGateway;
import dev.turnbook.command.http.outbound.OutboundHosts;
import dev.turnbook.command.storage.locks.LogWriteQueue;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.StandInModel;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.shared.identity.Actor;
import dev.turnbook.shared.identity.Caller;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Each verdict is stored once, whatever happens to the servers. */
class JudgedOnceTest {
  @TempDir Path folder;
  @AutoClose private final StandInModel model = new StandInModel("openai");

  private static long verdictEvents(Api api) {
    return api.get("/events?limit=1000").ok().findValuesAsString("type").stream()
        .filter("score-recorded"::equals)
        .count();
  }

  /**
   * A trigger fails the first verdict's transaction midway, which leaves what a kill there would.
   * The server is stopped during the second call.
   */
  @Test
  void aCallWhoseVerdictWasNotCommittedGivesOneScoreAndARebuildAsksNothing() throws Exception {
    try (TestServer server = new TestServer(folder, JudgeClient.LOOPBACK)) {
      JudgeClient before = JudgeClient.add(server.admin(), model);
      server.execute(
          "CREATE TRIGGER dies BEFORE INSERT ON imported_payload BEGIN SELECT RAISE(ABORT, 'killed'); END");
      CompletableFuture<StandInModel.Answer> never = new CompletableFuture<>();
      model.answering(
          request ->
              model.requests.size() == 1 ? model.saying(verdict(0, "fail", "")) : never.join());
      server.admin().send(aTurn("chat", "q", "a"));
      await().until(() -> before.read().path("status").asString().equals("backing-off"));
      server.advance(Duration.ofSeconds(5));
      before.until(server, () -> assertThat(model.requests).hasSize(2));
      before.awaitCoverage(server, "waiting=1");
      server.execute("DROP TRIGGER dies");
      model.answering(request -> model.saying(verdict(1, "pass", "")));

      server.rebuildReadModel();
      never.cancel(true);
      Api api = server.admin();
      JudgeClient judge = new JudgeClient(api, before.id());
      judge.awaitCoverage(server, "judged=1");
      JsonNode scores = api.read("chat").path("scores");

      String rebuild = "/rebuilds/" + api.call("POST", "/rebuilds").ok().path("id").asString();
      await().until(() -> api.call("GET", rebuild).ok().path("state").asString().equals("ready"));
      api.call("POST", rebuild + "/switch").ok();
      String id = api.read("chat").path("id").asString();
      server
          .component(LogWriteQueue.class)
          .write(
              () ->
                  server
                      .component(ConversationGateway.class)
                      .sendAndWait(
                          new Caller("default", Actor.TURNBOOK),
                          id,
                          ConversationCommand.RereadConversation::new));
      judge.awaitRest(server);

      assertThat(api.read("chat").path("scores"))
          .isEqualTo(scores)
          .singleElement()
          .asString()
          .contains("\"pass\"", "\"stale\":false");
      assertThat(verdictEvents(api)).isEqualTo(1);
      assertThat(model.requests).hasSize(3);
    }
  }

  @Test
  void twoNodesShareAJudgeAndOneThatLostItsLeaseAddsNoScore() {
    Map<String, String> cluster = Stores.with(Stores.cluster(), OutboundHosts.SETTING, "127.0.0.1");
    try (TestServer one = new TestServer(folder.resolve("one"), cluster);
        TestServer two = new TestServer(folder.resolve("two"), cluster)) {
      JudgeClient judge = JudgeClient.add(one.admin(), model, "dailyTokens", 5);
      IntStream.range(0, 8)
          .forEach(
              n ->
                  (n % 2 == 0 ? one : two)
                      .admin()
                      .importMessages("chat" + n, user("q"), assistant("a"))
                      .ok());
      judge.awaitCoverage(two, "overBudget=8");
      judge.patch("{\"dailyTokens\":100000}").ok();
      judge.awaitRest(two);
      assertThat(judge.chats("judged")).hasSize(8);
      assertThat(model.requests).hasSize(8);
      assertThat(judge.read().path("tokensToday").asLong()).isEqualTo(8 * 440);

      CompletableFuture<StandInModel.Answer> late = new CompletableFuture<>();
      model.answering(
          request ->
              model.requests.size() == 9 ? late.join() : model.saying(verdict(1, "pass", "")));
      one.admin().importMessages("slow", user("q"), assistant("a")).ok();
      judge.until(one, () -> assertThat(model.requests).hasSize(9));
      one.execute("UPDATE job SET leased_until = 0 WHERE lane = ?", judge.id());
      judge.awaitCoverage(two, "judged=9");
      late.complete(model.saying(verdict(0, "fail", "")));
      await()
          .until(
              () ->
                  Thread.getAllStackTraces().keySet().stream()
                      .noneMatch(thread -> thread.getName().equals("judge")));

      assertThat(two.admin().read("slow").path("scores").findValuesAsString("label"))
          .containsExactly("pass");
      assertThat(verdictEvents(two.admin())).isEqualTo(9);
    }
  }
}
