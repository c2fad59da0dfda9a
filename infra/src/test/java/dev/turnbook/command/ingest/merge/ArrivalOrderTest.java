package dev.turnbook.command.ingest.merge;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aSpan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Any order, batching and repetition of the same spans gives the same conversations. */
class ArrivalOrderTest {
  private static final List<String> CHATS = List.of("a", "b", "c");
  private static final List<String> NAME_KEYS =
      List.of("gen_ai.conversation.id", "session.id", "conversation_id");

  static LongStream seeds() {
    return LongStream.range(0, 40);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void theResultDependsOnTheSpansAlone(long seed) {
    Random random = new Random(seed);
    List<TestSpan> spans = new ArrayList<>();
    for (int minute = 0; minute < 4; minute++) {
      spans.addAll(randomTrace(random, minute));
    }
    spans.addAll(rootlessModelCalls(pick(random, CHATS)));
    boolean imported = random.nextBoolean();

    JsonNode atOnce = outcome(List.of(spans), imported ? 0 : -1, random);
    for (int run = 0; run < 2; run++) {
      List<List<TestSpan>> batches = scatter(spans, random);
      assertThat(outcome(batches, imported ? random.nextInt(batches.size()) : -1, random))
          .isEqualTo(atOnce);
    }
  }

  /** Names of every rank, words, marks, failures and later copies, at random places of a tree. */
  private static List<TestSpan> randomTrace(Random random, int minute) {
    List<TestSpan> spans = new ArrayList<>(List.of(aSpan("root").atMinute(minute)));
    for (int i = random.nextInt(5); i > 0; i--) {
      TestSpan parent = pick(random, spans);
      spans.add(
          random.nextBoolean()
              ? parent.tool("tool-" + i)
              : parent.child("chat").with("gen_ai.operation.name", "chat"));
    }
    for (TestSpan span : List.copyOf(spans)) {
      maybe(random, 3, () -> span.with(pick(random, NAME_KEYS), pick(random, CHATS)));
      maybe(random, 6, () -> span.withResource("session.id", pick(random, CHATS)));
      maybe(random, 2, () -> span.saying("q" + random.nextInt(3), "a" + random.nextInt(3)));
      maybe(random, 3, () -> span.with("gen_ai.usage.input_tokens", random.nextInt(100)));
      maybe(random, 8, () -> span.failing("broke"));
      maybe(random, 30, () -> span.with("voxli_test_id", "test"));
      maybe(
          random,
          6,
          () ->
              spans.add(
                  span.laterCopy()
                      .with("gen_ai.conversation.id", pick(random, List.of("", "a")))
                      .with("voxli_test_id", "")));
    }
    maybe(random, 5, () -> spans.remove(0));
    return spans;
  }

  private static List<TestSpan> rootlessModelCalls(String chat) {
    Message call =
        new Message(
            Role.ASSISTANT, List.of(new Part.ToolCall("c1", "lookup", NullNode.getInstance())));
    Message result =
        new Message(
            Role.TOOL, List.of(new Part.ToolCallResponse("c1", StringNode.valueOf("found"))));
    return List.of(
        modelCall(chat, 10, List.of(user("find it")), call),
        modelCall(chat, 11, List.of(user("find it"), call, result), assistant("Here.")));
  }

  private static TestSpan modelCall(String chat, int minute, List<Message> input, Message output) {
    return aSpan("chat")
        .atMinute(minute)
        .with("session.id", chat)
        .with("gen_ai.operation.name", "chat")
        .with("gen_ai.input.messages", Json.OWN.writeValueAsString(input))
        .with("gen_ai.output.messages", Json.OWN.writeValueAsString(List.of(output)));
  }

  private static List<List<TestSpan>> scatter(List<TestSpan> spans, Random random) {
    List<TestSpan> repeated = new ArrayList<>(spans);
    spans.forEach(span -> maybe(random, 4, () -> repeated.add(span)));
    Collections.shuffle(repeated, random);
    List<List<TestSpan>> batches = new ArrayList<>();
    for (int from = 0; from < repeated.size(); ) {
      int to = Math.min(repeated.size(), from + 1 + random.nextInt(5));
      batches.add(repeated.subList(from, to));
      from = to;
    }
    return batches;
  }

  /** All that a new workspace shows, but for ids, versions and the server's times. */
  private static JsonNode outcome(List<List<TestSpan>> batches, int importBefore, Random random) {
    Api api = TestServer.shared().newWorkspace();
    for (int i = 0; i < batches.size(); i++) {
      if (i == importBefore) {
        api.importWith(
                "b",
                Map.of("startedAt", "2026-01-01T00:00:00Z"),
                user("q0"),
                assistant("a0"),
                user("q1"),
                assistant("a2"))
            .ok();
      }
      api.sendWithoutWaiting(batches.get(i));
      maybe(random, 2, () -> api.get("/stats"));
    }
    ObjectNode shown = (ObjectNode) api.get("/stats").ok();
    shown.set("test", api.get("/tests/test").json());
    for (String chat : CHATS) {
      api.find(chat)
          .ifPresent(
              found ->
                  shown.set(
                      chat, ((ObjectNode) found).remove(List.of("id", "version", "updatedAt"))));
      JsonNode turns = shown.path(chat).path("turns");
      assertThat(shown.path(chat).path("turnCount").asInt(0)).isEqualTo(turns.size());
      for (String flag : List.of("failed", "differs")) {
        assertThat(api.listed(flag + "=true").contains(chat))
            .isEqualTo(turns.valueStream().anyMatch(turn -> turn.path(flag).asBoolean()));
      }
    }
    return shown;
  }

  private static void maybe(Random random, int oneIn, Runnable action) {
    if (random.nextInt(oneIn) == 0) {
      action.run();
    }
  }

  private static <T> T pick(Random random, List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
