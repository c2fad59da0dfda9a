package dev.turnbook.command.ingest.merge;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.texts;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.AgentChat;
import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.shared.message.Message;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class AgentTrafficTest {
  private static final String PROMPT = AgentChat.prose(0, 12_000);
  private static final String PROTOBUF = "application/x-protobuf";

  private final TestServer server = TestServer.shared();
  private final Api api = server.newWorkspace();

  @Test
  void repeatsAreStoredOnceAndReadBackAsSent() {
    AgentChat chat = new AgentChat("chat", PROMPT);
    List<List<TestSpan>> turns =
        Stream.generate(() -> List.of(chat.turn("Where is it?", 3))).limit(20).toList();
    turns.forEach(turn -> turn.forEach(api::send));

    assertThat(storedBytes("chat")).isLessThan(2L * PROMPT.length() + 20 * 4000);
    for (List<TestSpan> turn : turns) {
      byte[] answer = api.get("/traces/" + turn.get(0).traceId()).body();
      assertThat(
              Spans.of(
                  OtlpEncoding.JSON.read(answer, ExportTraceServiceRequest.newBuilder()).build()))
          .map(ReceivedSpan::otlp)
          .containsExactlyInAnyOrderElementsOf(
              Spans.of(TestSpan.request(turn)).stream().map(ReceivedSpan::otlp).toList());
    }
    assertThat(api.read("chat").at("/turns/19/steps/4/input").size()).isEqualTo(20 * 6 - 1);
  }

  @Test
  void aGrowingTranscriptTakesDiskInStepWithItsSize() {
    List<Message> messages = new ArrayList<>();
    for (int turn = 0; turn < 150; turn++) {
      messages.add(user(AgentChat.prose(turn, 1000)));
      api.importMessages("chat", messages.toArray(Message[]::new)).ok();
    }

    assertThat(storedBytes("chat")).isLessThan(2 * 150 * 1000);
    assertThat(texts(api.read("chat"))).hasSize(150);
  }

  @ParameterizedTest
  @EnumSource(OtlpEncoding.class)
  void anExportersDefaultBatchIsTakenOnTheStandardPath(OtlpEncoding encoding) {
    List<TestSpan> spans =
        IntStream.range(0, 512)
            .mapToObj(i -> aTurn("chat-" + i, "q", "a").with("prompt", PROMPT.repeat(3)))
            .toList();
    byte[] body = encoding.write(TestSpan.request(spans));

    assertThat(api.call("POST", "/traces", body, "Content-Type", encoding.mediaType()).text())
        .contains("10 MiB", "/v1/traces");
    assertThat(api.call("POST", "/v1/traces", body, "Content-Type", encoding.mediaType()).status())
        .isEqualTo(200);
    assertThat(api.stat("conversations")).isEqualTo(512);
  }

  @Test
  void theExportLimitIsASetting(@TempDir Path folder) {
    try (TestServer small = new TestServer(folder, Map.of("TURNBOOK_MAX_EXPORT_MB", "1"))) {
      byte[] body = TestSpan.request(List.of(aTurn("chat", PROMPT.repeat(100), "a"))).toByteArray();

      assertThat(small.admin().call("POST", "/v1/traces", body, "Content-Type", PROTOBUF).text())
          .contains("1 MiB");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pagesOfTurnsAreThoseOfTheWholeConversation(boolean imported) {
    AgentChat chat = new AgentChat("chat", PROMPT);
    IntStream.range(0, 7).forEach(turn -> api.send(chat.turn("question " + turn, 2)));
    if (imported) {
      api.importMessages(
              "chat",
              user("question 1"),
              assistant("reply 1"),
              user("untraced"),
              user("question 5"))
          .ok();
    }
    JsonNode whole = api.read("chat");

    List<JsonNode> paged = new ArrayList<>();
    String path = "/conversations/" + whole.path("id").asString() + "/turns?limit=3";
    for (String cursor = ""; cursor != null; ) {
      JsonNode page = api.get(path + (cursor.isEmpty() ? "" : "&cursor=" + cursor)).ok();
      page.path("items").forEach(paged::add);
      cursor = page.path("nextCursor").stringValue(null);
    }

    assertThat(paged).hasSize(7).containsExactlyElementsOf(whole.path("turns"));
  }

  @Test
  void anOutlineLeavesOutOnlyTheValuesOfSteps() {
    api.send(new AgentChat("chat", PROMPT).turn("q", 2));
    JsonNode whole = api.read("chat");
    assertThat(whole.at("/turns/0/steps")).hasSize(3).allMatch(step -> step.hasNonNull("input"));

    whole
        .at("/turns/0/steps")
        .forEach(step -> ((ObjectNode) step).remove(List.of("input", "output")));

    assertThat(api.get("/conversations/" + whole.path("id").asString() + "?detail=outline").ok())
        .isEqualTo(whole);
  }

  @Test
  void aFailedTurnSaysWhy() {
    api.send(aTurn("chat", "q", null).failing("The budget is spent"));

    assertThat(api.read("chat").at("/turns/0/error").asString()).isEqualTo("The budget is spent");
  }

  private long storedBytes(String chat) {
    return server
        .sql()
        .sql("SELECT SUM(LENGTH(data)) FROM payload WHERE conversation_id = ?")
        .param(api.read(chat).path("id").asString())
        .query(Long.class)
        .single();
  }
}
