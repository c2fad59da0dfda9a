package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.call;
import static dev.turnbook.reader.story.Script.json;
import static dev.turnbook.reader.story.Script.result;
import static dev.turnbook.reader.story.Script.system;
import static dev.turnbook.reader.story.Script.toolSays;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.NOON_NANOS;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.operation;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.story.TestSpan.tool;
import static dev.turnbook.reader.turn.Reading.chatOf;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TurnWordsTest {
  @Test
  void theRootSaysWhatTheUserSaw() {
    assertThat(
            exchange(
                agent()
                    .asked("q")
                    .replying("a")
                    .over(model().asked("Context: q").replying("draft"))))
        .isEqualTo("q / a");
  }

  @Test
  void anEmptyRootGivesWayToTheAgentBeforeAnyModelCall() {
    TestSpan request =
        span("POST /chat")
            .over(
                model().asked("Classify: q").replying("billing"),
                agent().asked("q").replying("a"),
                model().asked("Title for: q").replying("A title"));
    assertThat(exchange(request)).isEqualTo("q / a");
  }

  @Test
  void theFirstModelCallHasTheQuestionAndTheLastHasTheReply() {
    assertThat(
            exchange(
                agent()
                    .over(
                        model().asked("q").replying("plan"),
                        model().asked("Do the plan").replying("a"))))
        .isEqualTo("q / a");
  }

  @Test
  void aMissingRootCostsNothing() {
    assertThat(exchange(span("request").lost().over(agent().asked("q").replying("a"))))
        .isEqualTo("q / a");
  }

  @Test
  void aSubAgentNeverAnswersForAFailedTurn() {
    Turn turn =
        turnOf(
            agent()
                .asked("q")
                .failing("timed out")
                .over(
                    agent()
                        .asked("task")
                        .replying("done")
                        .over(model().asked("task").replying("done")),
                    agent().replying("also done")));
    assertThat(exchange(turn)).isEqualTo("q / -");
    assertThat(turn.failed()).isTrue();
  }

  @Test
  void anAgentThatIsHandedTheQuestionAnswersIt() {
    TestSpan triage =
        agent()
            .over(
                model().asked("q").giving(assistant(call("c1", "transfer", "{}"))),
                agent().over(model().asked("q").replying("a")));
    assertThat(exchange(triage)).isEqualTo("q / a");
  }

  @Test
  void modelCallsInToolsAndGuardrailsAreNotSpeech() {
    TestSpan root =
        agent()
            .over(
                operation("guardrail").over(model().asked("Is this safe?").replying("yes")),
                model().asked("q").replying("a"),
                tool("summarise").over(model().asked("Summarise").replying("summary")));
    assertThat(exchange(root)).isEqualTo("q / a");
  }

  @Test
  void historyAndSystemPromptsAreDroppedWhileARepeatedQuestionStays() {
    List<Turn> chat =
        chatOf(
            agent()
                .given(system("Be brief"), user("yes"))
                .giving(system("Be brief"), user("yes"), assistant("A")),
            agent()
                .given(user("yes"), assistant("A"), user("yes"))
                .giving(user("yes"), assistant("A"), user("yes"), assistant("B")));
    assertThat(chat).map(Reading::exchange).containsExactly("yes / A", "yes / B");
  }

  @Test
  void anEarlierReplyInTheOutputIsNotThisTurns() {
    assertThat(exchange(agent().giving(user("q"), assistant("a"), user("r")))).isEqualTo("r / -");
  }

  @Test
  void aNudgeDoesNotRepeatTheAnsweredQuestion() {
    TestSpan nudge =
        agent()
            .given(
                user("q"),
                assistant(call("c1", "f", "1")),
                toolSays(result("c1", "2")),
                assistant("a"))
            .replying("Still there?");
    assertThat(exchange(nudge)).isEqualTo("- / Still there?");
    assertThat(tools(nudge)).isEmpty();
  }

  @Test
  void anInputThatEndsInItsOwnReplyOrAPrefillKeepsItsQuestion() {
    assertThat(exchange(agent().given(user("q"), assistant("a")).replying("a"))).isEqualTo("q / a");
    assertThat(exchange(model().given(user("q"), assistant("Well,")).replying("a")))
        .isEqualTo("q / a");
  }

  @Test
  void aPictureAloneDoesNotBringBackTheQuestionBefore() {
    var picture = Map.of("type", "uri", "modality", "image", "uri", "file:sock.png");
    assertThat(exchange(agent().given(user("q"), assistant("a"), user(picture)).replying("A sock")))
        .isEqualTo("(media) / A sock");
  }

  @Test
  void theReplyLeavesOutReasoningAndWhatWasSaidBeforeAToolCall() {
    var thought = Map.of("type", "reasoning", "content", "Hm");
    assertThat(
            exchange(
                agent()
                    .asked("q")
                    .giving(
                        assistant(
                            "One moment", call("c1", "f", "{}"), result("c1", "1"), thought, "a"))))
        .isEqualTo("q / a");
  }

  @Test
  void aTurnThatStopsAtAToolCallHasNoReply() {
    TestSpan root =
        agent()
            .asked("q")
            .over(
                model().asked("Classify").replying("billing"),
                model().asked("q").giving(assistant(call("c1", "f", "{}"), "One moment")));
    assertThat(exchange(root)).isEqualTo("q / -");
  }

  @Test
  void ofAlternativeCandidatesTheFirstCounts() {
    assertThat(
            exchange(
                model()
                    .asked("q")
                    .giving(
                        json(
                            "{'role':'assistant','parts':[{'type':'text','content':'a'}],'finish_reason':'stop'}"),
                        json(
                            "{'role':'assistant','parts':[{'type':'text','content':'b'}],'finish_reason':'stop'}"))))
        .isEqualTo("q / a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "42",
        "null",
        "{\"question\": \"how?\"}",
        "\"quoted\"",
        "[{\"cut",
        "a\0b",
        "cut \ud83e"
      })
  void textIsLeftAsTyped(String text) {
    Turn turn =
        turnOf(
            agent()
                .with(
                    "gen_ai.input.messages",
                    new String(Json.OWN.writeValueAsBytes(List.of(user(text))), UTF_8)));
    assertThat(turn.user().text()).isEqualTo(text);
    assertThat(turn.flags()).isEmpty();
  }

  @Test
  void spansWithoutWordsStillMakeATurn() {
    assertThat(turnOf(agent().asked(" ").over(tool("warm_up"))).hasWords()).isFalse();
  }

  @Test
  void onlyTheOutermostSpanFailsATurn() {
    assertThat(turnOf(agent().over(tool("f").failing("down"))).failed()).isFalse();
    assertThat(turnOf(agent().lost().over(model().failing("busy"), model())).failed()).isFalse();
    assertThat(turnOf(agent().failing("").over(span("step").lost().over(model()))).failed())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"20,q / a", "120,q / found"})
  void anAgentThatRunsDuringTheOneBesideItIsItsSubAgent(long start, String exchange) {
    TestSpan caller =
        agent().during(NOON_NANOS, NOON_NANOS + 100).over(model().asked("q").replying("a"));
    TestSpan helper =
        agent()
            .during(NOON_NANOS + start, NOON_NANOS + start + 10)
            .over(model().asked("task").replying("found"));
    assertThat(exchange(span("workflow").over(caller, helper))).isEqualTo(exchange);
  }

  @Test
  void aStructuredResultIsTheReply() {
    TestSpan verdict = model().asked("q").giving(assistant(call("c", "Verdict", "{'fits':true}")));
    assertThat(
            exchange(
                agent()
                    .over(
                        model()
                            .asked("q")
                            .giving(assistant(call("c", "final_answer", "{'x':'a'}"))))))
        .isEqualTo("q / a");
    assertThat(exchange(agent().withJson("output.value", "{'parsed':{'fits':true}}").over(verdict)))
        .isEqualTo("q / {\"fits\":true}");
    assertThat(exchange(agent().asked("q").withJson("output.value", "{'fits':true}")))
        .isEqualTo("q / {\"fits\":true}");
    TestSpan waiting =
        agent().withJson("output.value", "{'tool':'Verdict','args':{'fits':true}}").over(verdict);
    assertThat(exchange(waiting)).isEqualTo("q / -");
  }

  @Test
  void aMessageWithoutContentGivesWayToTheSpansBelowItAlone() {
    assertThat(exchange(agent().given(user()).over(model().asked("q").replying("a"))))
        .isEqualTo("q / a");
    assertThat(turnOf(agent().over(model().given(user()), model().asked("Check it"))).user())
        .isNull();
  }
}
