package dev.turnbook.command.testtrace.registration;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestTracesTest {
  private final Api api = TestServer.shared().newWorkspace();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "voxli_test_id|run-1",
        "test_result_id|run-1",
        "metadata|{\"test_result_id\":\"run-1\"}"
      })
  void aLateMarkWithdrawsTheConversationAndKeepsItsTurns(String key, String value) {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root);

    api.send(root.child("step").with(key, value));

    assertThat(api.find("chat")).isEmpty();
    assertThat(exchanges(api.get("/tests/run-1").ok())).containsExactly("q>a");
    assertThat(api.get("/tests").ok().at("/items/0/id").asString()).isEqualTo("run-1");
  }

  @Test
  void aRegisteredChatIsNoConversationUntilItIsLifted() {
    String id = "suite/a b;1";
    String path = "/tests/" + Api.escape(id);
    api.call("PUT", path).ok();
    api.send(aTurn(id, "q", "a"));
    assertThat(api.find(id)).isEmpty();

    assertThat(api.call("DELETE", path).status()).isEqualTo(204);

    assertThat(exchanges(api.read(id))).containsExactly("q>a");
    assertThat(List.of(api.get(path).status(), api.call("DELETE", path).status()))
        .containsExactly(404, 404);
  }

  @Test
  void aLiftedMarkNeverCountsAgain() {
    api.send(aTurn("chat", "q", "a").with("voxli_test_id", "run-1"));

    api.call("DELETE", "/tests/run-1");
    api.send(aTurn("chat", "r", "b").atMinute(1).with("voxli_test_id", "run-1"));

    assertThat(exchanges(api.read("chat"))).containsExactly("q>a", "r>b");
  }

  @Test
  void aChatInTwoTestsNeedsBothLifted() {
    api.send(
        aTurn("chat", "q", "a").with("voxli_test_id", "run-1"),
        aTurn("chat", "r", "b").with("voxli_test_id", "run-2"));

    api.call("DELETE", "/tests/run-1");
    assertThat(api.find("chat")).isEmpty();
    api.call("DELETE", "/tests/run-2");
    assertThat(api.find("chat")).isPresent();
  }

  @Test
  void aMarkNeverWithdrawsAnImport() {
    api.importMessages("chat", user("q"));

    api.send(aTurn("chat", "q", "a").with("voxli_test_id", "run-1"));

    assertThat(texts(api.read("chat"))).containsExactly("q");
  }

  @Test
  void aMarkedTraceWithNoChatIsKeptAndHidesNoChatOfThatName() {
    api.send(aTurn("7", "real", "chat"), aTurn(null, "q", "a").with("test_result_id", 7));

    assertThat(exchanges(api.get("/tests/7").ok())).containsExactly("q>a");
    assertThat(exchanges(api.read("7"))).containsExactly("real>chat");
    assertThat(api.stat("heldSpans")).isZero();

    api.call("DELETE", "/tests/7");
    assertThat(api.stat("heldSpans")).isEqualTo(1);
  }

  @Test
  void theChatsOfOneTraceKeepTheirOwnTests() {
    TestSpan suite = aTurn(null, null, null);
    api.send(
        suite,
        suite
            .child("case")
            .saying("q", "a")
            .with("session.id", "one")
            .with("test_result_id", "run-1"),
        suite
            .child("case")
            .saying("r", "b")
            .with("session.id", "two")
            .with("test_result_id", "run-2"));
    assertThat(exchanges(api.get("/tests/run-2").ok())).containsExactly("r>b");
    api.call("DELETE", "/tests/run-2");
    assertThat(api.listed("")).containsExactly("two");
  }

  @Test
  void aSemicolonNeverCutsAnIdShort() {
    assertThat(api.call("PUT", "/tests/a;b").refusal()).startsWith("400").contains("%3B");
  }
}
