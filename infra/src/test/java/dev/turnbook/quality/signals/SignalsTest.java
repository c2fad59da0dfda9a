package dev.turnbook.quality.signals;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.Stores;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

class SignalsTest {
  private static final String ERROR = "Error: no such order";

  private final Api api = TestServer.shared().newWorkspace();

  @Test
  void anImportsSignalsPointAtItsMessagesAndRankIt() {
    api.importMessages(
            "good", user("q"), call("a"), result("a", "PX-99813"), assistant("It is PX-99813."))
        .ok();
    api.importMessages(
            "invented", user("q"), call("a"), result("a", "PX-99813"), assistant("It is PX-55120."))
        .ok();
    api.importMessages(
            "recovered",
            user("q"),
            call("a"),
            result("a", ERROR),
            call("b"),
            result("b", "ok"),
            assistant("a"))
        .ok();

    assertThat(signals(api.read("good"))).isEmpty();
    assertThat(signals(api.read("invented"))).containsExactly("unsupported-value[3]");
    assertThat(signals(api.read("recovered"))).containsExactly("tool-error[1,2] recovered");
    assertThat(api.listed("sort=attention")).containsExactly("invented", "recovered", "good");
    assertThat(api.listed("signal=tool-error")).containsExactly("recovered");
    assertThat(api.get("/conversations?signal=odd").status()).isEqualTo(400);
  }

  @Test
  void aPastVersionHasTheSignalsOfItsTime() {
    JsonNode first = api.importMessages("chat", user("Where is it?")).ok();
    api.importMessages("chat", user("Where is it?"), assistant("Here.")).ok();

    assertThat(signals(api.read("chat"))).isEmpty();
    assertThat(api.listed("signal=no-reply")).isEmpty();
    assertThat(
            signals(api.get("/conversations/" + first.path("id").asString() + "?version=2").ok()))
        .containsExactly("no-reply[0]");
  }

  @Test
  void lateTurnsMoveAndMendSignals() {
    checkLateTurns(api);
  }

  @Test
  void besideATranscriptATracesSignalsPointAtTheTranscript() {
    TestSpan second = aTurn("chat", "Where is it?", "Sorry.").atMinute(1);
    api.send(aTurn("chat", "Hello", "Hi"), second, second.tool("track").failing("down"));
    api.importMessages(
            "chat",
            assistant("Welcome"),
            user("Hello"),
            assistant("Hi"),
            user("Where is it?"),
            assistant("Sorry."),
            user("That's not what I asked."),
            assistant("Oh."))
        .ok();

    assertThat(signals(api.read("chat"))).containsExactly("tool-error[3,4]", "user-corrected[5]");
  }

  @Test
  void twoTurnsOfOneImportedExchangeAreNotJudgedTwice() {
    TestSpan second = aTurn("chat", "Where is it?", "Sorry.").atMinute(1);
    api.send(aTurn("chat", "Hello there", null), second, second.tool("track").failing("down"));
    api.importMessages(
            "chat",
            user("Hello there"),
            user("Where is it?"),
            call("a"),
            result("a", ERROR),
            assistant("Sorry."))
        .ok();

    assertThat(signals(api.read("chat"))).containsExactly("tool-error[2,3]");
  }

  @Test
  void aVoiceCallShowsItsSilencesAndDoubts() {
    TestSpan session =
        aSpan("agent_session").with("lk.agent_name", "desk").with("session.id", "call");
    List<TestSpan> spans =
        List.of(
            session,
            session
                .child("user_turn")
                .with("lk.user_transcript", "Any rye?")
                .with("lk.transcript_confidence", "0.4"),
            session
                .child("agent_turn")
                .with("lk.speech_id", "s1")
                .with("lk.user_input", "Any rye?")
                .with("lk.response.text", "Two.")
                .with("lk.e2e_latency", 7),
            session.child("user_turn").with("lk.user_transcript", "And the"));
    // A TestSpan has no fractions.
    String export =
        new String(OtlpEncoding.JSON.write(TestSpan.request(spans)), UTF_8)
            .replaceAll("\"stringValue\": ?\"0.4\"", "\"doubleValue\":0.4");
    api.post("/traces", export).ok();

    assertThat(signals(api.read("call"))).containsExactly("low-confidence[0]", "dead-air[1]");
  }

  @Test
  void onMongoDbSignalsAreTheSameAndExpireWithTheirTraces(@TempDir Path folder) {
    try (TestServer server = new TestServer(folder, Stores.cluster())) {
      Api own = server.admin();
      checkLateTurns(own);

      own.call("PUT", "/retention", "{\"traceDays\":1}".getBytes(UTF_8)).ok();
      server.advance(Duration.ofDays(2));

      await().atMost(Duration.ofMinutes(1)).until(() -> own.listed("signal=tool-error").isEmpty());
      assertThat(own.find("chat").map(SignalsTest::signals).orElse(List.of())).isEmpty();
    }
  }

  private static void checkLateTurns(Api api) {
    TestSpan failing = aTurn("chat", "Where is it?", "Sorry.").atMinute(1);
    api.send(failing, failing.tool("track").failing("down"));
    assertThat(signals(api.read("chat"))).containsExactly("tool-error[1,2]");

    TestSpan working = aTurn("chat", "Try again", "Here.").atMinute(3);
    api.send(aTurn("chat", "Hello", "Hi").atMinute(0));
    api.send(aTurn("chat", "Why?", "It is down.").atMinute(2));
    api.send(working, working.tool("track"));

    assertThat(signals(api.read("chat"))).containsExactly("tool-error[3,4] recovered");
    assertThat(api.listed("signal=tool-error")).containsExactly("chat");
  }

  private static List<String> signals(JsonNode conversation) {
    return conversation
        .required("signals")
        .valueStream()
        .map(
            signal ->
                signal.path("kind").asString()
                    + signal.path("messageIndexes")
                    + (signal.path("recovered").asBoolean(false) ? " recovered" : ""))
        .toList();
  }

  private static Message call(String id) {
    return new Message(
        Role.ASSISTANT, List.of(new Part.ToolCall(id, "track", Json.OWN.createObjectNode())));
  }

  private static Message result(String id, String text) {
    return new Message(Role.TOOL, List.of(new Part.ToolCallResponse(id, StringNode.valueOf(text))));
  }
}
