package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.quoted;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.tokens;
import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MessageFormsTest {
  @Test
  void structuredValues() {
    assertThat(
            exchange(
                agent()
                    .with("gen_ai.input.messages", List.of(user("q")))
                    .with("gen_ai.output.messages", List.of(assistant("a")))))
        .isEqualTo("q / a");
  }

  @Test
  void jsonEncodedTwiceOrOneMessageAtATime() {
    String twice = Json.OWN.writeValueAsString(Json.OWN.writeValueAsString(List.of(user("q"))));
    List<String> each = List.of(Json.OWN.writeValueAsString(assistant("a")));
    assertThat(
            exchange(
                agent().with("gen_ai.input.messages", twice).with("gen_ai.output.messages", each)))
        .isEqualTo("q / a");
  }

  @Test
  void bareText() {
    assertThat(
            exchange(
                agent()
                    .with("gen_ai.input.messages", "42")
                    .with("gen_ai.output.messages", "[Confirmed] Seat 12A")))
        .isEqualTo("42 / [Confirmed] Seat 12A");
  }

  @Test
  void theDetailsEventAddsToTheSpansAttributes() {
    Turn turn =
        turnOf(
            model()
                .withEvent(
                    "gen_ai.client.inference.operation.details",
                    Map.of(
                        "gen_ai.input.messages", List.of(user("q")),
                        "gen_ai.output.messages", List.of(assistant("a")),
                        "gen_ai.usage.input_tokens", 7)));
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(turn.usage()).isEqualTo(tokens(7, 0));
  }

  @Test
  void promptAndCompletionEvents() {
    TestSpan call =
        model()
            .withEvent(
                "gen_ai.content.prompt",
                Map.of(
                    "gen_ai.prompt",
                    quoted(
                        "[{'role':'system','content':'s'},{'role':'user','content':[{'type':'text','text':'q'}]}]")))
            .withEvent(
                "gen_ai.content.completion",
                Map.of("gen_ai.completion", quoted("[{'role':'assistant','content':'a'}]")));
    assertThat(exchange(call)).isEqualTo("q / a");
  }

  @Test
  void anEventPerMessage() {
    Turn turn =
        turnOf(
            model()
                .withEvent("gen_ai.system.message", Map.of("content", "Be brief"))
                .withEvent("gen_ai.user.message", Map.of("content", "[1]"))
                .withEvent(
                    "gen_ai.assistant.message",
                    Map.of(
                        "tool_calls",
                        quoted("[{'id':'c1','function':{'name':'f','arguments':'{}'}}]")))
                .withEvent(
                    "gen_ai.tool.message", Map.of("id", "c1", "content", quoted("{'ok':true}")))
                .withEvent(
                    "gen_ai.choice",
                    Map.of("finish_reason", "stop", "message", quoted("{'content':'a'}")))
                .withEvent(
                    "gen_ai.choice",
                    Map.of("finish_reason", "stop", "message", Map.of("content", "b"))));
    assertThat(exchange(turn)).isEqualTo("[1] / a");
    assertThat(tools(turn)).containsExactly("~f({})={'ok':true}");
    assertThat(turn.flags()).isEmpty();
  }
}
