package dev.turnbook.command.transcript;

import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ImportingTest {
  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void anImportCreatesThenReplacesAndIsVisibleAtOnce() {
    Api.Reply first = api.importMessages("chat", user("one"));
    Api.Reply second = api.importMessages("chat", user("two"));

    Api.Reply read = api.call("GET", first.header("Location"));
    assertThat(List.of(first.status(), second.status())).containsExactly(201, 200);
    assertThat(texts(read.ok())).containsExactly("two");
    assertThat(read.header("ETag")).isEqualTo("\"" + second.json().path("version") + '"');
  }

  @Test
  void metadataStaysUnlessGivenAndIsThenReplacedWhole() {
    api.importWith("chat", Map.of("metadata", Map.of("channel", "web")), user("q"));
    api.importMessages("chat", user("r"));
    assertThat(api.read("chat").path("metadata").toString()).isEqualTo("{\"channel\":\"web\"}");

    api.importWith("chat", Map.of("metadata", Map.of("lang", "sv")), user("r"));
    assertThat(api.read("chat").path("metadata").toString()).isEqualTo("{\"lang\":\"sv\"}");
    assertThat(api.listed("metadata.channel=web")).isEmpty();
  }

  @Test
  void everyDigitKeyAndCharacterComesBack() {
    String messages =
        """
        [{"role":"assistant","mine":true,"parts":[{"type":"reasoning","content":"nul \\u0000, half \\uD83E"},\
        {"type":"tool_call","id":"c1","name":"f","arguments":[18446744073709551617,1.10,1e2,-0.0,-0,0.00000001]}]},\
        {"role":"tool","parts":[{"type":"tool_call_response","id":"c1","response":null}]}]""";
    String metadata = "{\"z\":1,\"a.b\":1,\"a\":{\"b\":2},\"$ref\":\"größe\"}";

    String id =
        api.post(
                "/conversations",
                "{\"externalId\":\"chat\",\"messages\":"
                    + messages
                    + ",\"metadata\":"
                    + metadata
                    + '}')
            .ok()
            .path("id")
            .asString();

    assertThat(api.get("/conversations/" + id).text()).contains(messages, metadata);
  }

  @Test
  void looseSpellingsReadLikeCleanOnes() {
    String body =
        "\uFEFF"
            + """
            {"externalId": 1042, "metadata": null, "startedAt": null, "messages": [
              {"role": "USER", "timestamp": "2026-03-03 10:00:00+01:00", "parts": [{"type": "TEXT ", "content": "q"}, {"type": "Image"}]}]}""";

    api.post("/conversations", body, "Content-Type", "application/x-www-form-urlencoded").ok();

    JsonNode conversation = api.read("1042");
    assertThat(conversation.at("/messages/0/role").asString()).isEqualTo("user");
    assertThat(conversation.at("/messages/0/parts").findValuesAsString("type"))
        .containsExactly("text", "Image");
    assertThat(conversation.path("startedAt").asString()).isEqualTo("2026-03-03T09:00:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "externalId": "", "messages": []                         | externalId must not be empty
          "externalId": 1.5, "messages": []                        | externalId must be a string or an integer, not the number 1.5
          "externalId": "\\ud83e", "messages": []                  | externalId holds half of a surrogate pair
          "externalId": "chat"                                     | messages is missing
          "externalId": "chat", "messages": [], "messages": []     | Duplicate
          "externalId": "chat", "messages": [], "started_at": "x"  | must be spelled startedAt
          "externalId": "chat", "messages": [], "startedAt": "3/4" | startedAt must be a time
          "externalId": "chat", "messages": [], "metadata": []     | metadata must be an object
          "externalId": "chat", "messages": [{"role": "robot"}]    | messages[0].role must be user, assistant or tool
          "externalId": "chat", "messages": [{"role": "user"}]     | messages[0].parts is missing
          "externalId": "chat", "messages": [{"role": "user", "parts": [{"type": "text"}]}] | messages[0].parts[0].content is missing
          "externalId": "chat", "messages": [{"role": "user", "parts": [{"type": "tool_call"}]}] | role must be assistant
          "externalId": "chat", "messages": [{"role": "tool", "parts": [{"type": "tool_call_response", "id": "c"}]}] | response is missing
          "externalId": "chat", "messages": [                      | not valid JSON
          """)
  void aRefusalNamesTheFieldAndChangesNothing(String fields, String detail) {
    api.importMessages("chat", user("kept"));
    JsonNode before = api.read("chat");

    assertThat(api.post("/conversations", '{' + fields + '}').refusal())
        .startsWith("400")
        .contains(detail);
    assertThat(api.read("chat")).isEqualTo(before);
  }

  @Test
  void inputPastALimitIsRefused() {
    String deep = "[".repeat(200) + "]".repeat(200);

    assertThat(api.importMessages("x".repeat(512), user("q")).status()).isEqualTo(201);
    assertThat(api.importMessages("x".repeat(513), user("q")).refusal())
        .isEqualTo("400 externalId is longer than 512 characters");
    assertThat(api.post("/conversations", "{\"metadata\":" + deep + '}').refusal())
        .startsWith("400")
        .contains("depth", "200");
    assertThat(api.importWith("chat", Map.of("metadata", Map.of("a", new int[10_001]))).refusal())
        .contains("10000 values");
  }

  @Test
  void ifMatchRefusesOnlyAfterAnotherImportChangedSomething() {
    String seen = api.importMessages("chat", user("one")).header("ETag");
    api.send(aTurn("chat", "one", "a"));

    assertThat(importIfMatch(seen).status()).isEqualTo(200);
    assertThat(importIfMatch(seen).refusal()).startsWith("412 If-Match");
    assertThat(importIfMatch("latest").refusal()).startsWith("400 If-Match");
  }

  @Test
  void aRefusedFirstImportLeavesNoTrace() {
    assertThat(importIfMatch("*").status()).isEqualTo(412);

    Api.Reply reply = api.importMessages("chat", user("q"));

    assertThat(List.of(reply.status(), reply.json().path("version").asInt()))
        .containsExactly(201, 2);
  }

  @Test
  void racingImportsCreateOnce() {
    ExecutorService pool = Executors.newFixedThreadPool(8);
    List<CompletableFuture<Integer>> replies =
        IntStream.range(0, 8)
            .mapToObj(
                n ->
                    CompletableFuture.supplyAsync(
                        () -> api.importMessages("chat", user("q" + n)).status(), pool))
            .toList();
    pool.shutdown();

    assertThat(replies.stream().map(CompletableFuture::join).sorted())
        .containsExactly(200, 200, 200, 200, 200, 200, 200, 201);
  }

  private Api.Reply importIfMatch(String etag) {
    return api.post(
        "/conversations", "{\"externalId\":\"chat\",\"messages\":[]}", "If-Match", etag);
  }
}
