package dev.turnbook.quality.evidence;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.AgentChat;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Chats;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.query.conversation.WindowReader;
import dev.turnbook.shared.identity.Scope;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import dev.turnbook.shared.score.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** On a server, since only the read model makes windows. */
class ChatTextTest {
  private final String name = UUID.randomUUID().toString();
  private final Api api = TestServer.shared().keyOf(name, Scope.ADMIN);

  @Test
  void aBuiltChatHasTheIndexesOfTheApiAndItsInstructionsOnce() {
    AgentChat chat = new AgentChat("chat", "Be brief.");
    api.send(chat.turn("first", 3));
    api.send(chat.turn("second", 2));
    assertIndexesAreThoseOfTheApi();
    assertThat(read().text()).containsOnlyOnce("Be brief.").contains("call of ", "result of ");
  }

  @Test
  void anImportedChatHasTheIndexesOfTheApi() {
    api.importMessages("chat", assistant("Welcome"), user("one"), user("two"), assistant("three"))
        .ok();
    assertIndexesAreThoseOfTheApi();
  }

  @Test
  void aMixedChatHasTheIndexesOfTheApiAndTheStepsThatNoMessageShows() {
    TestSpan matched = aTurn("chat", "one", "two");
    TestSpan step = matched.tool("refund").failing("Card declined");
    api.send(
        matched,
        step,
        aTurn("chat", "only traced", "also traced").atMinute(1),
        aTurn("chat", "five", "six").atMinute(2));
    api.importMessages(
            "chat",
            user("one"),
            assistant("two"),
            user("three"),
            assistant("four"),
            user("five"),
            assistant("six"))
        .ok();
    assertIndexesAreThoseOfTheApi();
    assertThat(read().find("Card declined", 1))
        .contains(new Evidence(null, "Card declined", matched.traceId(), step.spanId()));
    assertThat(read().find("only traced", 2).orElseThrow().messageIndex()).isNull();
  }

  @Test
  void aTracedToolIsReadThoughTheTranscriptShowsAnother() {
    TestSpan turn = aTurn("chat", "one", "two");
    api.send(
        turn, turn.tool("shown"), turn.tool("hidden").with("gen_ai.tool.call.result", "Kept back"));
    Part call = new Part.ToolCall("1", "shown", Json.OWN.createObjectNode());
    api.importMessages(
            "chat", user("one"), new Message(Role.ASSISTANT, List.of(call)), assistant("two"))
        .ok();
    assertThat(read().text()).contains("Kept back").containsOnlyOnce("call of shown");
  }

  @Test
  void onlyWhatWasSaidIsEvidence() {
    api.importMessages("chat", user("Say \"yes\",\n  please (now)"), assistant("yes")).ok();
    ChatText chat = read();
    assertThat(chat.find("\"yes\", please (now", 7))
        .contains(new Evidence(0, "\"yes\",\n  please (now", null, null));
    assertThat(chat.find("Say \\\"yes\\\"", 0).orElseThrow().quote()).isEqualTo("Say \"yes\"");
    assertThat(chat.find("yes", 1).orElseThrow().messageIndex()).isEqualTo(1);
    assertThat(List.of("Go away", "", "\u00a0", ".*", "(now) yes", "messageIndex", "assistant"))
        .allSatisfy(invented -> assertThat(chat.find(invented, 0)).isEmpty());
    assertThat(
            chat.check(
                Json.OWN.readTree(
                    "[7, {\"quote\": 7}, {\"quote\": \"Say\"}, {\"quote\": \"Say\", \"messageIndex\": \"x\"}]")))
        .containsExactly(new Evidence(0, "Say", null, null));
  }

  @Test
  void aMaskedValueIsNeitherSentNorFound() {
    api.call("PUT", "/masking", "{\"detect\":[\"email\"]}".getBytes(UTF_8)).ok();
    api.importMessages("chat", user("I am ann@example.com")).ok();
    assertThat(read().text()).contains("I am ").doesNotContain("ann@");
    assertThat(read().find("ann@example.com", 0)).isEmpty();
    assertThat(read().find(Chats.texts(api.read("chat")).get(0), 0)).isPresent();
  }

  private void assertIndexesAreThoseOfTheApi() {
    List<String> expected = new ArrayList<>();
    JsonNode messages = api.read("chat").path("messages");
    for (int i = 0; i < messages.size(); i++) {
      for (JsonNode part : messages.get(i).path("parts")) {
        JsonNode value =
            Stream.of("content", "arguments", "response")
                .filter(part::has)
                .map(part::get)
                .findAny()
                .orElseThrow();
        expected.add(i + " " + value.stringValue(value.toString()));
      }
    }
    assertThat(
            read().text().lines().map(Json.OWN::readTree).filter(line -> line.has("messageIndex")))
        .map(line -> line.get("messageIndex") + " " + line.get("text").asString())
        .isNotEmpty()
        .containsExactlyElementsOf(expected);
  }

  private ChatText read() {
    String id = api.read("chat").path("id").asString();
    String workspace =
        TestServer.shared()
            .sql()
            .sql("SELECT id FROM workspace WHERE name = ?")
            .param(name)
            .query(String.class)
            .single();
    return ChatText.of(
        TestServer.shared().component(WindowReader.class).all(workspace, id), 10_000);
  }
}
