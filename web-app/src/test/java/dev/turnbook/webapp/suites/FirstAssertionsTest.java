package dev.turnbook.webapp.suites;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.quality.suites.Assertion;
import dev.turnbook.query.figures.facts.FailureCause;
import dev.turnbook.query.signals.SignalKind;
import dev.turnbook.shared.score.Score;
import java.util.List;
import org.junit.jupiter.api.Test;

class FirstAssertionsTest {
  private static final String TOOL_ERROR = "There is no tool-error signal";
  private static final String LOOP = "There is no loop signal";
  private static final String HELPED = "The judge helped gives at least 0.5";

  private final FirstAssertions chat =
      new FirstAssertions(
          List.of(SignalKind.TOOL_ERROR, SignalKind.LOOP, SignalKind.USER_CORRECTED),
          List.of(
              new Score("helped", 0.0, Score.FAIL, null, Score.Source.JUDGE, null, null, null)));

  @Test
  void aChatAssertsAllThatABetterAgentCouldAvoid() {
    assertThat(about("", "")).containsExactly(TOOL_ERROR, LOOP, HELPED);
  }

  @Test
  void anIssueAssertsOnlyItsCause() {
    String verdicts = new FailureCause(FailureCause.JUDGE, "helped", null).id();

    assertThat(about("any", "loop")).containsExactly(LOOP);
    assertThat(about("any", "tool")).containsExactly(TOOL_ERROR);
    assertThat(about(verdicts, FailureCause.JUDGE)).containsExactly(HELPED);
  }

  @Test
  void aCauseThatNoAssertionCanTellGivesWayToTheChat() {
    assertThat(about("any", "llm")).isEqualTo(about("", ""));
    assertThat(about("any", "user-corrected")).isEqualTo(about("", ""));
  }

  private List<String> about(String cause, String kind) {
    return chat.about(cause, kind).stream().map(Assertion::describe).toList();
  }
}
