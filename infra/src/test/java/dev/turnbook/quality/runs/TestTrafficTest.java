package dev.turnbook.quality.runs;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.SuiteApi;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.conversation.WordlessChats;
import dev.turnbook.query.paging.PageRequest;
import dev.turnbook.shared.identity.Scope;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Alerts read the figures, and judges the list of conversations, so both are covered by these. */
class TestTrafficTest {
  private static final List<String> ANSWERS =
      List.of(
          "/conversations",
          "/conversations?q=refund",
          "/analytics",
          "/analytics?by=framework",
          "/failures",
          "/issues",
          "/export?table=conversations",
          "/export?table=turns",
          "/export?table=steps");

  private final TestServer server = TestServer.shared();
  private final String workspace = UUID.randomUUID().toString();
  private final Api api = server.keyOf(workspace, Scope.ADMIN);
  private final SuiteApi suite = SuiteApi.create(api);

  @ParameterizedTest
  @CsvSource({
    "chat id, true",
    "chat id, false",
    "own chat, true",
    "own chat, false",
    "no chat, true"
  })
  void aFailingTestShowsNowhere(String namedBy, boolean hasWords) {
    String test = begin();
    List<String> before = answers();
    TestSpan root =
        aTurn(
                namedBy.equals("chat id") ? test : namedBy.equals("own chat") ? "own" : null,
                hasWords ? "Refund order 7" : null,
                hasWords ? "No." : null)
            .with("test_result_id", namedBy.equals("chat id") ? null : test)
            .failing("Timeout");

    api.send(root.tool("refund").failing("Declined"));
    api.send(root);

    assertThat(api.get("/tests/" + test).ok().path("turns")).hasSize(1);
    assertThat(answers()).isEqualTo(before);
    assertThat(api.stat("conversations")).isZero();
    assertThat(wordless()).isEmpty();
    api.post("/erasures", "{\"externalId\":\"%s\"}".formatted(test)).ok();
    assertThat(api.get("/changes").ok().path("items")).isEmpty();
  }

  @Test
  void aChatWhoseMarkComesWithItsRootLeavesTheFiguresAgain() {
    String test = begin();
    List<String> before = answers();
    TestSpan root = aTurn("own", "Refund order 7", "No.").with("test_result_id", test);

    api.send(
        root.child("chat")
            .with("gen_ai.operation.name", "chat")
            .with("session.id", "own")
            .saying("Refund order 7", "No.")
            .failing("Timeout"));
    assertThat(api.find("own")).isPresent();
    api.send(root);

    assertThat(answers()).isEqualTo(before);
  }

  @Test
  void aLiftedTestWithoutWordsIsAWordlessChat() {
    String test = begin();
    api.send(aTurn(test, null, null));

    api.call("DELETE", "/tests/" + test);

    api.get("/stats").ok();
    assertThat(wordless()).containsExactly(test);
  }

  private String begin() {
    suite.add("{'script':['Refund order 7']}").ok();
    SuiteApi.Result result = suite.beginOne();
    result.next();
    return result.id();
  }

  private List<String> answers() {
    return ANSWERS.stream()
        .map(
            path -> {
              Api.Reply reply = api.get(path);
              assertThat(reply.status()).as(reply.text()).isEqualTo(200);
              return reply.text();
            })
        .toList();
  }

  private List<String> wordless() {
    String id =
        server
            .sql()
            .sql("SELECT id FROM workspace WHERE name = ?")
            .param(workspace)
            .query(String.class)
            .single();
    return server
        .component(WordlessChats.class)
        .list(id, new PageRequest(10, null))
        .items()
        .stream()
        .map(WordlessChats.Wordless::externalId)
        .toList();
  }
}
