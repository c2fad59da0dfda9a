package dev.turnbook.command.privacy.masking;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class MaskingTest {
  private static final String ALL = "{\"detect\":[\"email\",\"phone\",\"card\",\"ssn\",\"iban\"]}";
  private static final String ANN = "ann@example.com";

  private final Api api = TestServer.shared().newWorkspace();

  private Api.Reply put(String rules) {
    return api.call("PUT", "/masking", rules.getBytes(UTF_8));
  }

  @Test
  void itIsOffUntilSetAndCanBeTurnedOffAgain() {
    assertThat(api.call("GET", "/masking").ok().path("detect")).isEmpty();
    api.importMessages("before", user(ANN)).ok();
    put(ALL).ok();
    api.importMessages("during", user(ANN)).ok();
    put("{}").ok();
    api.importMessages("after", user(ANN)).ok();

    assertThat(
            Stream.of("before", "during", "after").map(chat -> texts(api.read(chat)).contains(ANN)))
        .containsExactly(true, false, true);
  }

  @Test
  void aTraceAndItsImportStillMatchAndPeopleStayApart() {
    put(ALL).ok();
    String question = "I am " + ANN + "\n4111 1111 1111 1111";
    TestSpan root =
        aTurn("+12025550143", question, "Thanks")
            .with("user.id", ANN)
            .with("card", 4111111111111111L)
            .withResource("owner", ANN);
    TestSpan tool = root.tool(ANN).failing("No " + ANN);
    api.send(root, tool, aTurn("+12025550144", "q", "a").with("user.id", "bob@example.com"));
    api.send(root, tool);
    api.importWith(
            "+12025550143",
            Map.of("metadata", Map.of("to", List.of(ANN))),
            user(question),
            assistant("Thanks"))
        .ok();

    JsonNode conversation = api.read("+12025550143");
    assertThat(conversation + api.get("/traces/" + root.traceId()).text())
        .doesNotContain("example.com", "4111");
    assertThat(conversation.at("/turns/0/messageIndexes")).hasSize(2);
    assertThat(conversation.path("differs").asBoolean()).isFalse();
    assertThat(api.stat("spans")).isEqualTo(3);
    String mask =
        api.post("/masking/preview", "{\"text\":\"" + ANN + "\"}").ok().path("text").asString();
    assertThat(api.listed("userId=" + Api.escape(mask))).containsExactly("+12025550143");
  }

  @Test
  void chatIdsAndTestIdsStayWhereverTheyAreRead() {
    put(ALL).ok();
    api.send(
        aTurn(null, "q", "a").with("session.id", 2025550143L),
        aTurn(null, "q", "a").withResource("conversation_id", "a@example.com"),
        aTurn(null, "q", "a")
            .with("metadata", "{\"thread_id\":\"b@example.com\",\"to\":\"" + ANN + "\"}"),
        aTurn(null, "q", "a").with("langsmith.metadata.chat_id", "c@example.com"),
        aTurn("test", "q", "a").with("metadata", "{\"voxli_test_id\":4111111111111111}"));

    assertThat(api.listed(""))
        .containsExactlyInAnyOrder("2025550143", "a@example.com", "b@example.com", "c@example.com");
    api.get("/tests/4111111111111111").ok();
  }

  @Test
  void eventsLinksScopesStructuredValuesAndLogsAreMasked() {
    put(ALL).ok();
    String trace = "ab".repeat(16);
    String attributes =
        """
        "attributes":[{"key":"k","value":{"kvlistValue":{"values":[{"key":"ANN","value":{"arrayValue":{"values":[
          {"stringValue":"ANN"},{"doubleValue":4111111111111111},{"bytesValue":"YW5uQGV4YW1wbGUuY29t"}]}}}]}}}]""";
    UnaryOperator<String> filled =
        json ->
            json.replace("ATTRS", attributes)
                .replace("ANN", ANN)
                .replace("IDS", "\"traceId\":\"" + trace + "\",\"spanId\":\"cdcdcdcdcdcdcdcd\"");
    api.post(
            "/v1/traces",
            filled.apply(
                """
        {"resourceSpans":[{"resource":{ATTRS},"scopeSpans":[{"scope":{"name":"ANN",ATTRS},"spans":[
          {IDS,"name":"ANN","traceState":"a=ANN","events":[{"name":"ANN",ATTRS}],"links":[{IDS,ATTRS}]}]}]}]}"""))
        .ok();
    for (int sent = 0; sent < 2; sent++) {
      api.post(
              "/v1/logs",
              filled.apply(
                  """
          {"resourceLogs":[{"scopeLogs":[{"logRecords":[{IDS,"eventName":"gen_ai.user.message","body":{"stringValue":"ANN"}}]}]}]}"""))
          .ok();
    }

    assertThat(api.get("/traces/" + trace).ok().toString())
        .contains("[card:")
        .containsOnlyOnce("gen_ai.user.message")
        .doesNotContain("example.com", "111111", "YW5uQGV4");
  }

  @Test
  void badRulesAreRefusedAndChangeNothing() {
    JsonNode rules = put(ALL).ok();
    for (String regex : List.of("(", "(?=a)", "a*", "((a{1000}){1000}){1000}", "a".repeat(501))) {
      assertThat(put("{\"patterns\":[{\"name\":\"own\",\"regex\":\"" + regex + "\"}]}").refusal())
          .startsWith("400 patterns[0].regex");
    }
    assertThat(put("{\"detect\":[\"name\"]}").refusal()).startsWith("400 detect");
    assertThat(put("{\"phoneRegions\":[\"XX\"]}").refusal()).startsWith("400 phoneRegions");
    assertThat(put("").refusal()).startsWith("400 The body");
    assertThat(api.call("GET", "/masking").ok()).isEqualTo(rules);
  }
}
