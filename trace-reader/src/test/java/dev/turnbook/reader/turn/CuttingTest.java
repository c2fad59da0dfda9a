package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.Script.assistant;
import static dev.turnbook.reader.story.Script.call;
import static dev.turnbook.reader.story.Script.result;
import static dev.turnbook.reader.story.Script.toolSays;
import static dev.turnbook.reader.story.Script.user;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.operation;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.turn.Reading.tokens;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static dev.turnbook.reader.turn.Reading.turnsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import java.util.List;
import org.junit.jupiter.api.Test;

class CuttingTest {
  private static final String MISMATCH = "Model calls answer different questions";

  private static TestSpan second() {
    return model().given(user("q1"), assistant("a1"), user("q2")).replying("a2");
  }

  private static List<String> exchanges(TestSpan root) {
    return turnsOf(root.spans()).stream().map(Reading::exchange).toList();
  }

  @Test
  void aSpanAroundAChatLoopIsCutWhereAnExchangeFinished() {
    List<Turn> turns =
        turnsOf(
            span("main")
                .failing("interrupted")
                .over(
                    model().asked("q1").replying("a1").using(1, 1),
                    operation("retrieval"),
                    second().using(2, 2))
                .spans());
    assertThat(turns).map(Reading::exchange).containsExactly("q1 / a1", "q2 / a2");
    assertThat(turns).map(turn -> turn.steps().size()).containsExactly(1, 2);
    assertThat(turns).map(Turn::usage).containsExactly(tokens(1, 1), tokens(2, 2));
    assertThat(turns).map(Turn::failed).containsExactly(false, true);
    assertThat(turns).flatMap(Turn::flags).isEmpty();
  }

  @Test
  void aRepeatedQuestionIsCutButItsToolRoundIsNot() {
    var call = assistant(call("c1", "f", "1"));
    TestSpan loop =
        span("main")
            .over(
                model().asked("yes").replying("A"),
                model().given(user("yes"), assistant("A"), user("yes")).giving(call),
                model()
                    .given(
                        user("yes"), assistant("A"), user("yes"), call, toolSays(result("c1", "2")))
                    .replying("B"));
    assertThat(exchanges(loop)).containsExactly("yes / A", "yes / B");
  }

  @Test
  void agentsInALoopAreCutByTheirModelsHistories() {
    TestSpan loop =
        agent()
            .using(30, 3)
            .over(
                agent().asked("q1").over(model().asked("Context: q1").replying("a1")),
                agent().asked("q2").over(second()));
    assertThat(exchanges(loop)).containsExactly("q1 / a1", "q2 / a2");
    assertThat(turnsOf(loop.spans())).map(Turn::usage).containsExactly(Usage.NONE, tokens(30, 3));
  }

  @Test
  void questionsThatShareNoHistoryAreFlagged() {
    TestSpan[] calls = {model().asked("q1").replying("a1"), model().asked("q2").replying("a2")};
    assertThat(turnOf(span("main").over(calls)).flags()).containsExactly(MISMATCH);
    assertThat(turnOf(span("main").replying("a2").over(calls)).flags()).containsExactly(MISMATCH);
    assertThat(turnOf(agent().asked("q").replying("a").over(calls)).flags()).isEmpty();
  }

  @Test
  void aSpanWithItsOwnQuestionIsFlaggedAndNotCut() {
    Turn turn = turnOf(agent().asked("q1").over(model().asked("q1").replying("a1"), second()));
    assertThat(turn.flags()).containsExactly(MISMATCH);
  }

  @Test
  void aLiveKitSessionIsCutBySpeechAlsoBeforeItsRootArrives() {
    TestSpan session =
        span("agent_session")
            .lost()
            .over(
                operation("on_enter").over(speech("s1").with("lk.response.text", "Hello")),
                speech("s2")
                    .with("lk.user_input", "q")
                    .over(
                        span("function_tool")
                            .with("lk.function_tool.name", "f")
                            .with("lk.function_tool.is_error", true)
                            .with("lk.function_tool.output", "down")),
                speech("s2").with("lk.response.text", "a"));
    assertThat(exchanges(session)).containsExactly("- / Hello", "q / a");
    assertThat(turnsOf(session.spans()).get(1).steps()).map(Step::error).containsExactly("down");
  }

  private static TestSpan speech(String id) {
    return span("agent_turn").with("lk.speech_id", id);
  }
}
