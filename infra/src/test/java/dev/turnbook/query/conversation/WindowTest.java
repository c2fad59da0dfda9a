package dev.turnbook.query.conversation;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Windows, walked in either direction, must add up to the whole conversation. */
class WindowTest {
  private static final String WORKSPACE = "default";

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void windowsAddUpToTheConversation(boolean cluster, @TempDir Path folder) {
    try (TestServer server = new TestServer(folder, cluster ? Stores.cluster() : Map.of())) {
      Api api = server.admin();
      WindowReader windows = server.component(WindowReader.class);
      Random dice = new Random(7);
      List<TestSpan> spans = new ArrayList<>();
      List<Message> transcript = new ArrayList<>(List.of(assistant("Welcome")));
      for (int i = 0; i < 90; i++) {
        String reply = "é😀 ".repeat(300) + i;
        spans.addAll(
            i % 3 == 0
                ? rootlessTurn(i, reply)
                : List.of(aTurn("chat", "q" + i, reply).atMinute(2 * i)));
        switch (dice.nextInt(5)) {
          case 0 -> {}
          case 1 ->
              transcript.addAll(
                  List.of(user("q" + i), assistant("edited"), user("untraced"), assistant("too")));
          default -> transcript.addAll(List.of(user("q" + i), assistant(reply)));
        }
      }
      api.send(spans.toArray(TestSpan[]::new));
      String id = api.read("chat").path("id").asString();
      TestSpan judged = spans.get(spans.size() - 1);
      api.post(
              "/conversations/" + id + "/scores",
              "{\"name\":\"tone\",\"value\":1,\"traceId\":\"%s\"}".formatted(judged.traceId()))
          .ok();
      JsonNode built = api.read("chat");
      assertThat(built.path("turns")).hasSize(90);
      assertAddUp(built, anchor -> windows.read(WORKSPACE, id, anchor, 7));

      for (int i = 0; i < 8; i++) {
        transcript.addAll(List.of(user("later" + i), assistant("reply" + i)));
      }
      api.importMessages("chat", transcript.toArray(Message[]::new)).ok();

      for (int i = 0; i < 8; i++) {
        api.send(
            aTurn("chat", i == 5 ? "left out" : "later" + i, i % 3 == 2 ? "reworded" : "reply" + i)
                .atMinute(400 + i));
        api.read("chat");
      }
      api.send(aTurn("chat", "not imported yet", "so it differs").atMinute(500));
      assertAddUp(api.read("chat"), anchor -> windows.read(WORKSPACE, id, anchor, 7));
      assertAddUp(
          built,
          anchor -> windows.ofVersion(WORKSPACE, id, built.path("version").asLong(), anchor, 40));
    }
  }

  private static void assertAddUp(JsonNode whole, Function<WindowAnchor, Window> read) {
    List<Window.Entry> forwards = new ArrayList<>();
    for (WindowAnchor next = WindowAnchor.FIRST; next != null; ) {
      Window window = read.apply(next);
      assertThat(window.scores()).isEmpty();
      forwards.addAll(window.entries());
      next = window.later() == null ? null : WindowAnchor.parse(window.later());
    }
    List<Window.Entry> backwards = new ArrayList<>();
    for (WindowAnchor next = WindowAnchor.LATEST; next != null; ) {
      Window window = read.apply(next);
      backwards.addAll(0, window.entries());
      next = window.earlier() == null ? null : WindowAnchor.parse(window.earlier());
    }

    assertThat(backwards)
        .map(WindowTest::shown)
        .isEqualTo(forwards.stream().map(WindowTest::shown).toList());
    assertThat(
            forwards.stream().flatMap(entry -> entry.messages().stream()).map(JsonNode::toString))
        .containsExactlyElementsOf(
            whole.path("messages").valueStream().map(JsonNode::toString).toList());
    List<Window.Entry> turns = forwards.stream().filter(entry -> entry.turn() != null).toList();
    assertThat(turns).hasSameSizeAs(whole.path("turns"));
    for (int i = 0; i < turns.size(); i++) {
      ObjectNode expected = (ObjectNode) whole.path("turns").get(i).deepCopy();
      ObjectNode found =
          (ObjectNode) Json.OWN.readTree(Json.OWN.writeValueAsBytes(turns.get(i).turn()));
      assertThat(turns.get(i).messages()).hasSameSizeAs(expected.path("messageIndexes"));
      assertThat(found.without("messageIndexes")).isEqualTo(expected.without("messageIndexes"));
    }
    Window.Entry joined = turns.get(30);
    assertThat(
            shown(
                read.apply(WindowAnchor.at(joined.turn().traceIds().get(1), null))
                    .entries()
                    .get(0)))
        .isEqualTo(shown(joined));
  }

  /** Two model calls with no span around them, the second carrying on the first's tool call. */
  private static List<TestSpan> rootlessTurn(int number, String reply) {
    Message call =
        new Message(
            Role.ASSISTANT,
            List.of(new Part.ToolCall("call" + number, "look", Json.OWN.createObjectNode())));
    Message result =
        new Message(
            Role.TOOL,
            List.of(new Part.ToolCallResponse("call" + number, Json.OWN.createObjectNode())));
    Message question = user("q" + number);
    return List.of(
        modelCall(List.of(question), call).atMinute(2 * number),
        modelCall(List.of(question, call, result), assistant(reply)).atMinute(2 * number + 3));
  }

  private static TestSpan modelCall(List<Message> input, Message output) {
    return aSpan("chat")
        .with("gen_ai.operation.name", "chat")
        .with("session.id", "chat")
        .with("gen_ai.input.messages", Json.OWN.writeValueAsString(input))
        .with("gen_ai.output.messages", Json.OWN.writeValueAsString(List.of(output)));
  }

  private static List<Object> shown(Window.Entry entry) {
    return List.of(
        entry.cursor(), entry.messages(), entry.turn() == null ? List.of() : entry.turn().steps());
  }
}
