package dev.turnbook.application.privacy;

import static dev.turnbook.infra.support.Chats.exchanges;
import static dev.turnbook.infra.support.Chats.stepNames;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.SqlLog;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ErasureTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void anErasedConversationIsGoneInEveryVersionUntilItsBlockIsLifted() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root);
    String id = api.read("chat").path("id").asString();
    String path = "/conversations/" + id;

    JsonNode receipt = api.call("DELETE", path).ok();

    assertThat(receipt.at("/erased/0/version").asInt()).isEqualTo(4);
    assertThat(api.call("DELETE", path).ok()).isEqualTo(receipt);
    assertThat(api.get("/erasures").ok().path("items")).isEqualTo(receipt.path("erased"));
    assertThat(
            Stream.of(
                api.call("GET", path),
                api.get(path + "?version=3"),
                api.get(path + "/diff?from=1"),
                api.importMessages("chat", user("q")),
                api.call("PUT", "/tests/chat")))
        .map(Api.Reply::status)
        .containsOnly(410);
    assertThat(List.of(api.stat("conversations"), api.stat("spans"))).containsOnly(0L);

    assertThat(api.call("DELETE", "/erasures/" + id).status()).isEqualTo(204);
    assertThat(api.get(path).status()).isEqualTo(404);
    api.send(root.tool("again"), root.laterCopy().saying("r", "b"));

    assertThat(exchanges(api.read("chat"))).containsExactly("r>b");
    assertThat(stepNames(api.read("chat").at("/turns/0"))).containsExactly("again");
    assertThat(api.get(path + "?version=3").status()).isEqualTo(410);
    assertThat(api.importMessages("chat", user("q")).status()).isEqualTo(200);
  }

  @Test
  void aChatIdThatMadeNoConversationCanBeErased() {
    api.send(aTurn("silent", null, null));
    for (String chat : List.of("silent", "unseen")) {
      api.post("/erasures", "{\"externalId\":\"%s\"}".formatted(chat)).ok();
      api.send(aTurn(chat, "q", "a"));
    }

    assertThat(List.of(api.stat("conversations"), api.stat("spans"), api.stat("heldSpans")))
        .containsOnly(0L);
  }

  @Test
  void aUsersChatsAndHeldTracesGoAfterADryRunThatTakesNothing() {
    api.send(
        aTurn("built", "q", "a").with("user.id", "u1"),
        aTurn("silent", null, null).with("user.id", "u1"),
        aTurn(null, "q", "a").with("user.id", "u1"),
        aTurn("other", "q", "a").with("user.id", "u2"));
    api.importWith("imported", Map.of("metadata", Map.of("customer_id", "u1")), user("q")).ok();

    JsonNode dryRun = api.post("/erasures", "{\"userId\":\"u1\",\"dryRun\":true}").ok();
    assertThat(
            List.of(
                dryRun.path("matched").size(),
                dryRun.path("heldTraces").asInt(),
                api.listed("").size()))
        .containsExactly(3, 1, 3);

    assertThat(api.post("/erasures", "{\"userId\":\"u1\"}").ok().path("erased")).hasSize(3);
    assertThat(api.listed("")).containsExactly("other");
    assertThat(List.of(api.stat("spans"), api.stat("heldSpans"))).containsExactly(1L, 0L);
  }

  @Test
  void aMaskedUserIsFoundByTheRealId() {
    api.send(aTurn("before", "q", "a").with("user.id", "kim@example.com"));
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    api.send(aTurn("after", "q", "a").with("user.id", "kim@example.com"));
    api.call("PUT", "/masking", "{}".getBytes(UTF_8)).ok();

    assertThat(api.post("/erasures", "{\"userId\":\"kim@example.com\"}").ok().path("erased"))
        .hasSize(2);
  }

  @Test
  void aUserIsFoundInReplacedImportsAndInnerSpansButNotInAChatThatTheTraceLeft() {
    api.importWith("replaced", Map.of("metadata", Map.of("userId", 7)), user("q")).ok();
    api.importWith("replaced", Map.of("metadata", Map.of()), user("q")).ok();
    TestSpan root =
        aTurn(null, "q", "a").with("user.id", "other").withResource("session.id", "shared");
    api.send(
        root,
        root.tool("inner").with("user.id", 7).withResource("session.id", "shared"),
        aTurn("shared", "r", "b"));
    api.send(root.tool("names it").with("session.id", "inner"));

    api.post("/erasures", "{\"userId\":7}").ok();

    assertThat(api.listed("")).containsExactly("shared");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in order", "reversed", "together"})
  void aUserIsFoundThoughTheLatestEditionLacksTheId(String arrival) {
    TestSpan root = aTurn("call", "q", "a");
    TestSpan first = root.laterCopy().with("user.id", "u1").inEdition(1);
    TestSpan second = root.laterCopy().inEdition(2);
    switch (arrival) {
      case "in order" -> Stream.of(first, second).forEach(api::send);
      case "reversed" -> Stream.of(second, first).forEach(api::send);
      default -> api.send(first, second);
    }
    assertThat(api.listed("userId=u1")).isEmpty();

    assertThat(api.post("/erasures", "{\"userId\":\"u1\"}").ok().path("erased")).hasSize(1);
  }

  @Test
  void aUserIsFoundOnAHeldCopyThatALaterOneReplaced() {
    TestSpan root = aTurn(null, "q", "a");
    api.send(root.laterCopy().with("user.id", "u1"));
    api.send(root.laterCopy().laterCopy().with("session.id", "chat"));

    assertThat(api.post("/erasures", "{\"userId\":\"u1\"}").ok().path("erased")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"FROM held_spans WHERE workspace = ? AND id >", "FROM subject WHERE hash"})
  @SuppressWarnings("try") // The log only runs the hook.
  void aHeldTraceThatGetsItsNameDuringTheErasureGoesToo(String lookUp) {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root.tool("held").with("user.id", "u1"));
    AtomicBoolean named = new AtomicBoolean();

    try (SqlLog log =
        new SqlLog(
            statement -> {
              if (statement.contains(lookUp) && !named.getAndSet(true)) {
                api.send(root);
              }
            })) {
      api.post("/erasures", "{\"userId\":\"u1\"}").ok();
    }

    assertThat(named).isTrue();
    assertThat(api.get("/traces/" + root.traceId()).text()).doesNotContain("u1");
  }

  @Test
  void theSameErasureGivesTheSameRecordsUntilOneIsLifted() {
    api.importWith("first", Map.of("metadata", Map.of("userId", "u1")), user("q")).ok();
    String second =
        api.importWith("second", Map.of("userId", "u1"), user("q")).ok().path("id").asString();

    JsonNode receipt = api.post("/erasures", "{\"userId\":\"u1\"}").ok();

    assertThat(receipt.path("erased")).hasSize(2);
    assertThat(api.post("/erasures", "{\"userId\":\"u1\"}").ok()).isEqualTo(receipt);
    api.call("DELETE", "/erasures/" + second);
    api.importMessages("second", user("someone else")).ok();
    assertThat(api.post("/erasures", "{\"userId\":\"u1\"}").ok().path("erased")).hasSize(1);
    assertThat(api.listed("")).containsExactly("second");
  }

  @Test
  void labelsAtTheTopOfAnImportCountAndAreMasked() {
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    api.importWith("chat", Map.of("metadata", Map.of("customer_id", "first")), user("q")).ok();

    api.importWith("chat", Map.of("userId", "kim@example.com", "channel", "web"), user("q")).ok();

    JsonNode chat = api.read("chat");
    assertThat(chat.toString()).doesNotContain("kim@example.com");
    assertThat(chat.path("userId").asString()).isNotEqualTo("first");
    assertThat(chat.at("/metadata/customer_id").asString()).isEqualTo("first");
    assertThat(api.listed("channel=web")).containsExactly("chat");
    api.importWith(
            "overruled",
            Map.of("userId", "kim@example.com", "metadata", Map.of("userId", "u2")),
            user("q"))
        .ok();
    assertThat(api.listed("userId=u2")).containsExactly("overruled");
    assertThat(api.post("/erasures", "{\"userId\":\"kim@example.com\"}").ok().path("erased"))
        .hasSize(2);
  }

  @Test
  void aDamagedChatCanBeErased() {
    TestSpan root = aTurn("chat", "q", "a");
    api.send(root);
    TestServer.shared()
        .execute("UPDATE payload SET data = x'ff' WHERE trace_id = ?", root.traceId());

    api.post("/erasures", "{\"externalId\":\"chat\"}").ok();

    assertThat(api.listed("")).isEmpty();
  }

  @Test
  void chatsAreErasedByAMetadataValue() {
    api.importWith("gone", Map.of("metadata", Map.of("account", Map.of("id", 7))), user("q")).ok();
    api.importWith("kept", Map.of("metadata", Map.of("account", Map.of("id", 8))), user("q")).ok();

    api.post("/erasures", "{\"metadata\":{\"account.id\":7}}").ok();

    assertThat(api.listed("")).containsExactly("kept");
  }

  @Test
  void theOtherChatOfATraceKeepsItsSpans() {
    TestSpan root = aTurn("kept", "q", "a");
    TestSpan part = root.child("other").saying("r", "b").with("session.id", "gone");
    api.send(root, root.tool("lookup"), part);

    api.post("/erasures", "{\"externalId\":\"gone\"}").ok();
    api.send(part, part.tool("late"));

    assertThat(stepNames(api.read("kept").at("/turns/0"))).containsExactly("lookup");
    assertThat(api.stat("spans")).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {}                                    | exactly one
      {"userId":"a","externalId":"b"}       | exactly one
      {"userId":""}                         | userId must not be empty
      {"userId":"a","dry_run":true}         | not "dry_run"
      {"metadata":{}}                       | exactly one key
      {"metadata":{"a":[]}}                 | a string, number or boolean
      """)
  void aDoubtfulRequestErasesNothing(String body, String cause) {
    assertThat(api.post("/erasures", body).refusal()).startsWith("400").contains(cause);
  }
}
