package dev.turnbook.api.mcp;

import static dev.turnbook.infra.support.Chats.assistant;
import static dev.turnbook.infra.support.Chats.user;
import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.Api;
import dev.turnbook.infra.support.TestServer;
import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

class McpPagingTest {
  /** Characters that take more room in JSON than in Java. */
  private static final String WIDE = "é\"\n\u0001😀注";

  private final Api api = TestServer.shared().newWorkspace();
  private final Assistant assistant = new Assistant(api);

  @AfterEach
  void disconnect() {
    assistant.close();
  }

  @Test
  void aLongConversationIsReadWholeFromEitherEnd() {
    List<TestSpan> turns = new ArrayList<>();
    List<String> said = new ArrayList<>();
    for (int i = 0; i < 130; i++) {
      // Pages end for their size in the first half, and for their number of turns in the second.
      String reply = "a" + i + " long".repeat(i < 60 ? 500 : 0);
      turns.add(aTurn("chat", "q" + i, reply).atMinute(i));
      said.addAll(List.of("q" + i, reply));
    }
    api.send(turns.toArray(TestSpan[]::new));
    String id =
        assistant.call("find_conversation", "externalId", "chat").get("conversationId").asString();
    assertReadWhole(id, said);

    api.importMessages(
            "chat",
            said.stream()
                .map(text -> text.startsWith("q") ? user(text) : assistant(text))
                .toArray(Message[]::new))
        .ok();
    assertReadWhole(id, said);
    List<JsonNode> diff = assistant.pages("diff_versions", "conversationId", id, "from", 0);
    assertThat(diff).hasSizeGreaterThan(3);
    assertThat(Assistant.joined(diff, "changes"))
        .map(change -> change.at("/message/parts/0/content").asString())
        .isEqualTo(said);
  }

  @Test
  void pagesOfTwoTranscriptsAreNeverMixed() {
    api.send(
        IntStream.range(0, 50)
            .mapToObj(i -> aTurn("chat", "q" + i, "a").atMinute(i))
            .toArray(TestSpan[]::new));
    String id = api.read("chat").path("id").asString();
    String turns = "/conversations/" + id + "/turns?limit=1";

    for (String replacement : List.of("first", "second")) {
      String ofTool =
          assistant.call("read_conversation", "conversationId", id).get("nextCursor").asString();
      String ofApi = api.get(turns).ok().get("nextCursor").asString();
      api.importMessages("chat", user(replacement)).ok();

      assertThat(assistant.refusal("read_conversation", "conversationId", id, "cursor", ofTool))
          .contains("start again");
      assertThat(api.get(turns + "&cursor=" + ofApi).refusal()).startsWith("409");
    }
  }

  private void assertReadWhole(String id, List<String> said) {
    List<JsonNode> items =
        Assistant.joined(assistant.pages("read_conversation", "conversationId", id), "items");
    assertThat(items).filteredOn(item -> item.has("turn")).hasSize(said.size() / 2);
    assertThat(items)
        .filteredOn(item -> item.has("role"))
        .map(item -> item.at("/parts/0/content").asString())
        .isEqualTo(said);
    List<JsonNode> backward =
        assistant.pages("read_conversation", "conversationId", id, "start", "end");
    Collections.reverse(backward);
    assertThat(Assistant.joined(backward, "items")).isEqualTo(items);
  }

  @Test
  void manyLargeStepsArePagedAndTheirValuesReadInPieces() {
    String result = WIDE.repeat(4000);
    TestSpan root = aTurn("chat", "q", "a");
    List<TestSpan> spans = new ArrayList<>(List.of(root));
    for (int i = 0; i < 12; i++) {
      spans.add(
          root.tool(i + "n".repeat(7000))
              .with("gen_ai.tool.call.result", result)
              .failing(WIDE.repeat(1000)));
    }
    api.send(spans.toArray(TestSpan[]::new));
    String id =
        assistant.call("find_conversation", "externalId", "chat").get("conversationId").asString();

    List<JsonNode> steps =
        Assistant.joined(
            assistant.pages("read_turn", "conversationId", id, "traceId", root.traceId()), "steps");
    assertThat(steps)
        .map(step -> step.get("spanId").asString())
        .containsExactlyInAnyOrderElementsOf(spans.stream().skip(1).map(TestSpan::spanId).toList());
    assertThat(assistant.whole(steps.get(11).get("output"))).isEqualTo(result);
    assertThat(Assistant.joined(assistant.pages("list_failures"), "items"))
        .hasSize(12)
        .allMatch(group -> group.at("/examples/0/traceId").asString().equals(root.traceId()));
  }

  @Test
  void longMessagesAndMetadataAreCutUntilTheyChange() {
    String text = WIDE.repeat(3000);
    Map<String, Object> metadata = Map.of("k".repeat(30_000), 1);
    List<String> ids = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      ids.add(
          api.importWith("chat-" + i, Map.of("metadata", metadata), user(text))
              .ok()
              .path("id")
              .asString());
    }
    List<JsonNode> listed = Assistant.joined(assistant.pages("search_conversations"), "items");
    assertThat(listed)
        .map(item -> item.get("id").asString())
        .containsExactlyInAnyOrderElementsOf(ids);
    assertThat(assistant.whole(listed.get(0).get("metadata")))
        .isEqualTo(Json.OWN.writeValueAsString(metadata));

    JsonNode cut =
        assistant
            .call("read_conversation", "conversationId", ids.get(0))
            .at("/items/0/parts/0/content");
    assertThat(assistant.whole(cut)).isEqualTo(text);
    api.importMessages("chat-0", user(text + "!")).ok();
    assertThat(assistant.refusal("read_value", "ref", cut.get("ref").asString()))
        .startsWith("The value has changed");
    assertThat(
            assistant.whole(
                assistant
                    .call("diff_versions", "conversationId", ids.get(0), "from", 2)
                    .at("/changes/0/after/parts/0/content")))
        .isEqualTo(text + "!");
  }

  @Test
  void anyValueFitsAndEachCutNamesWhatItStandsFor() {
    Random random = new Random(8);
    ValueLocation place =
        ValueLocation.item(ValueLocation.Source.ENTRY, "a".repeat(32), "k".repeat(80), 0);
    int cuts = 0;
    for (int i = 0; i < 200; i++) {
      JsonNode value = randomValue(random, random.nextInt(9));
      JsonNode fitted = Shortener.fit(value, AnswerBudget.SUMMARY_BYTES, place);
      assertThat(AnswerSizes.of(fitted)).isLessThanOrEqualTo(AnswerBudget.SUMMARY_BYTES);
      for (JsonNode cut : fitted.findParents("ref")) {
        CutValueRef ref = CutValueRef.parse(cut.get("ref").asString());
        assertThat(Shortener.text(ref.place().in(List.of(value)).orElseThrow()))
            .hasSize(cut.get("length").asInt())
            .startsWith(cut.get("start").asString());
        cuts++;
      }
    }
    assertThat(cuts).isGreaterThan(100);
  }

  private static JsonNode randomValue(Random random, int depth) {
    if (depth == 0) {
      return StringNode.valueOf(WIDE.repeat(random.nextInt(1 << random.nextInt(12))));
    }
    ObjectNode object = AnswerBudget.object();
    for (int i = random.nextInt(1 << random.nextInt(6)); i >= 0; i--) {
      object.set(
          i + WIDE.repeat(random.nextInt(1 << random.nextInt(5))),
          randomValue(random, i == 0 ? depth - 1 : 0));
    }
    return random.nextBoolean() ? object : Json.OWN.createArrayNode().addAll(object.values());
  }
}
