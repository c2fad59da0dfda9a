package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.quoted;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.NOON;
import static dev.turnbook.reader.story.TestSpan.NOON_NANOS;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.operation;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.story.TestSpan.tool;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.tokens;
import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.message.Message;
import dev.turnbook.shared.message.Part;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class DamagedTracesTest {
  private static final String INPUT = "gen_ai.input.messages";

  @Test
  void jsonCutAnywhereIsFlaggedAndNeverSpeech() {
    String whole =
        quoted(
            "[{'role': 'user', 'n': null, 'parts': [{'type': 'text', 'content': 'caf\\u00e9'}]}]");
    for (int length = 1; length < whole.length(); length++) {
      Turn turn = turnOf(agent().with(INPUT, whole.substring(0, length)).replying("a"));
      assertThat(exchange(turn)).isEqualTo("- / a");
      assertThat(turn.flags()).containsExactly("Cut or invalid JSON in gen_ai.input.messages");
    }
  }

  @Test
  void aModelCallMakesUpForACutRoot() {
    assertThat(exchange(agent().with(INPUT, "[{\"ro").over(model().asked("q").replying("a"))))
        .isEqualTo("q / a");
  }

  @Test
  void aCutToolResultIsKeptAsText() {
    Turn turn = turnOf(tool("f").taking("1").returning("{\"eta\": \"Fri"));
    assertThat(tools(turn)).containsExactly("f(1)='{\\'eta\\': \\'Fri'");
    assertThat(turn.flags()).containsExactly("Cut or invalid JSON in gen_ai.tool.call.result");
  }

  @Test
  void anUnreadableValueCostsThatValueOnly() {
    Turn turn =
        turnOf(
            model()
                .given(user("old"), assistant("older"), Map.of("what", 1))
                .replying("a")
                .using(-5, 3));
    assertThat(exchange(turn)).isEqualTo("- / a");
    assertThat(turn.usage()).isEqualTo(tokens(0, 3));
    assertThat(turn.flags())
        .containsExactly(
            "Unreadable value in gen_ai.input.messages",
            "Unreadable value in gen_ai.usage.input_tokens");
  }

  @Test
  void whatTheSenderDroppedIsFlagged() {
    assertThat(
            turnOf(
                    agent()
                        .over(
                            model()
                                .edited(
                                    span ->
                                        span.setDroppedAttributesCount(3)
                                            .setDroppedEventsCount(1))))
                .flags())
        .containsExactly(
            "The sender dropped attributes of a span", "The sender dropped events of a span");
  }

  @Test
  void impossibleTimesGiveWayToPlausibleOnes() {
    Turn turn =
        turnOf(
            agent()
                .during(-1, 0)
                .over(
                    tool("backwards").during(NOON_NANOS + 9, NOON_NANOS + 2),
                    tool("fine").during(NOON_NANOS + 5, NOON_NANOS + 7),
                    tool("timeless").during(0, 0)));
    assertThat(turn.flags()).containsExactly("Impossible start or end time on a span");
    assertThat(List.of(turn.startedAt(), turn.endedAt()))
        .containsExactly(NOON.plusNanos(5), NOON.plusNanos(9));
    assertThat(turn.steps()).map(Step::name).containsExactly("timeless", "fine", "backwards");
  }

  @Test
  void aTraceWithNoPlausibleTimeStartsIn1970() {
    assertThat(turnOf(agent().during(-1, 0)).startedAt()).isEqualTo(Instant.EPOCH);
  }

  @Test
  void parentsInALoop() {
    assertThat(
            exchange(
                turnOf(
                    List.of(
                        agent().asked("q").replying("a").placed(1, 2), span("two").placed(2, 1)))))
        .isEqualTo("q / a");
  }

  @Test
  void aChainTwentyThousandDeep() {
    List<ReceivedSpan> chain = new ArrayList<>();
    for (int id = 1; id <= 20_000; id++) {
      chain.add(span("step").using(5, 1).placed(id, id - 1));
    }
    chain.add(model().asked("q").replying("a").placed(20_001, 20_000));
    Turn turn = turnOf(chain);
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(turn.usage()).isEqualTo(tokens(5, 1));
  }

  @Test
  void mangledTracesAlwaysGiveImportableTurns() {
    Random dice = new Random(7);
    for (int round = 0; round < 500; round++) {
      List<ReceivedSpan> spans = new ArrayList<>();
      for (int id = 1; id <= 5; id++) {
        spans.add(mangled(dice).placed(id, dice.nextInt(7)));
      }
      Turn turn = turnOf(spans);
      for (Message message : Turns.messages(Turns.join(List.of(turn, turn)))) {
        assertThat(message.parts())
            .isNotEmpty()
            .noneMatch(
                part ->
                    part instanceof Part.ToolCall call
                        && (call.id().isBlank() || call.name().isBlank()));
      }
    }
  }

  private static TestSpan mangled(Random dice) {
    TestSpan span = pick(dice, List.of(agent(), model(), tool(" "), operation("guard"), span("")));
    for (String key : List.of(INPUT, "gen_ai.output.messages")) {
      Object messages =
          mangle(
              dice,
              List.of(
                  user("q"),
                  assistant(
                      "a", Map.of("type", "tool_call", "id", "c1", "name", "f", "arguments", "{}")),
                  Map.of(
                      "role",
                      "assistant",
                      "tool_calls",
                      List.of(Map.of("function", Map.of("name", "f")))),
                  Map.of(
                      "role",
                      "tool",
                      "id",
                      "c1",
                      "content",
                      List.of(Map.of("type", "text", "text", "t"))),
                  assistant("b")));
      span.with(key, dice.nextBoolean() ? messages : Json.OWN.writeValueAsString(messages));
    }
    return span.taking(junk(dice))
        .using(junk(dice), junk(dice))
        .withEvent("gen_ai.choice", Map.of("message", junk(dice), "finish_reason", junk(dice)))
        .during(pick(dice, List.of(0L, -1L, 5L, NOON_NANOS)), NOON_NANOS + dice.nextInt(3) - 1);
  }

  private static Object mangle(Random dice, Object value) {
    if (dice.nextInt(8) == 0) {
      return junk(dice);
    }
    if (value instanceof List<?> items) {
      return items.stream().map(item -> mangle(dice, item)).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, Object> mangled = new TreeMap<>(entries);
      mangled.replaceAll((key, item) -> mangle(dice, item));
      return mangled;
    }
    return value;
  }

  private static Object junk(Random dice) {
    return pick(
        dice,
        List.of(
            "",
            " ",
            "null",
            "[{",
            "\"",
            "[".repeat(300),
            true,
            -1,
            Long.MAX_VALUE,
            1e300,
            Double.NaN,
            List.of(),
            List.of(List.of(1)),
            Map.of(),
            Map.of("role", List.of())));
  }

  private static <T> T pick(Random dice, List<T> options) {
    return options.get(dice.nextInt(options.size()));
  }
}
