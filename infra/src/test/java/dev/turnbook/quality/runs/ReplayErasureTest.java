package dev.turnbook.quality.runs;

import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Everywhere;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ReplayErasureTest {
  private static final String SECRET = Everywhere.incompressible(1);
  private static final String NEIGHBOURS = Everywhere.incompressible(3);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noStoreHoldsTheWordsThatTestsReplayed(boolean cluster, @TempDir Path folder) {
    Map<String, String> settings = cluster ? Stores.cluster() : Map.of();
    try (TestServer server = new TestServer(folder, settings)) {
      Api api = server.admin();
      Everywhere stores = new Everywhere(folder, settings, server);
      SuiteApi suite = SuiteApi.create(api);
      String id = addReplay(suite, SECRET);
      suite.add("{'script':['%s']}", NEIGHBOURS).ok();
      List<SuiteApi.Result> tests = suite.begin("{'trials':5}");
      tests.get(0).playTraced("You said " + SECRET, "look");
      playMarked(tests.get(1), null);
      playMarked(tests.get(2), "the agent's own");
      playMarked(tests.get(3), "lifted");
      api.call("DELETE", "/tests/" + tests.get(3).id());
      assertThat(api.find("lifted")).isPresent();
      tests.get(9).playTraced("a");
      SuiteApi.Result underWay = tests.get(4);
      underWay.talk("a", message -> {});
      assertThat(stores.holds(SECRET)).isTrue();

      api.call("DELETE", "/conversations/" + id).ok();

      api.send(aTurn(underWay.id(), SECRET, "a"));
      for (String chat : new String[] {null, "never seen before"}) {
        api.send(aTurn(chat, SECRET, "a").with("test_result_id", underWay.id()));
      }
      assertThat(underWay.post("/check", Map.of()).status()).isEqualTo(404);
      await().atMost(Duration.ofMinutes(1)).until(() -> !stores.holds(SECRET));
      assertThat(api.get(tests.get(9).path()).ok().at("/turns/0/traced/0/user").asString())
          .isEqualTo(NEIGHBOURS);
      assertThat(api.get("/runs/" + underWay.run()).ok().path("cases")).hasSize(1);
      assertThat(server.sql().sql("SELECT * FROM test_replay").query().listOfRows()).isEmpty();
      assertThat(api.get("/audit/verify").ok().path("ok").asBoolean()).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"'externalId':'real'", "'userId':'ann'", "'metadata':{'plan':'gold'}"})
  void aDryRunAnAccessRequestAndTheReceiptAgreeEvenAfterTheSuiteIsDeleted(String selector) {
    Api api = TestServer.shared().newWorkspace();
    SuiteApi suite = SuiteApi.create(api);
    addReplay(suite, "Refund order 7");
    SuiteApi.Result test = suite.beginOne();
    test.playTraced("Replayed reply");
    api.send(aTurn("own", "Refund order 7", "Marked reply").with("test_result_id", test.id()));
    api.call("DELETE", suite.path()).ok();
    String body = '{' + selector + '}';

    JsonNode matched =
        suite.call("POST", "/erasures", "{'dryRun':true," + selector + '}').ok().path("matched");
    assertThat(suite.call("POST", "/access-requests", body).text())
        .contains("Replayed reply", "Marked reply");
    JsonNode receipt = suite.call("POST", "/erasures", body).ok();

    assertThat(receipt.path("matched")).isEqualTo(matched).hasSize(4);
    assertThat(api.get("/tests/" + test.id()).status()).isEqualTo(404);
    assertThat(suite.call("POST", "/erasures", body).ok()).isEqualTo(receipt);
  }

  @Test
  void anImportedConversationWithTheTestsMarkStays() {
    Api api = TestServer.shared().newWorkspace();
    SuiteApi suite = SuiteApi.create(api);
    String id = addReplay(suite, "Refund order 7");
    api.importMessages("someone else", user("Hello")).ok();
    playMarked(suite.beginOne(), "someone else");

    api.call("DELETE", "/conversations/" + id).ok();

    assertThat(texts(api.read("someone else"))).containsExactly("Hello");
  }

  @Test
  void aFileLeavesOutTheCaseOfAnErasedConversation() {
    Api api = TestServer.shared().newWorkspace();
    SuiteApi suite = SuiteApi.create(api);
    String id = addReplay(suite, "Refund order 7");
    String file = api.call("GET", suite.path() + "/file").text();

    api.call("DELETE", "/conversations/" + id).ok();

    JsonNode loaded = api.post("/suites/load", file).ok();
    assertThat(loaded.at("/leftOut/0/cause").asString()).contains("erased");
    assertThat(loaded.at("/suite/cases").asInt()).isZero();
  }

  private static String addReplay(SuiteApi suite, String words) {
    String id =
        suite
            .api()
            .importWith(
                "real", Map.of("userId", "ann", "metadata", Map.of("plan", "gold")), user(words))
            .ok()
            .path("id")
            .asString();
    suite.add("{'conversationId':'%s','assertions':[{'replyContains':'said'}]}", id).ok();
    return id;
  }

  private static void playMarked(SuiteApi.Result test, String chat) {
    test.talk(
        "a",
        message -> test.api().send(aTurn(chat, message, "a").with("test_result_id", test.id())));
    test.check(false);
  }
}
