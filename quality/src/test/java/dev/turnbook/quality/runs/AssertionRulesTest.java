package dev.turnbook.quality.runs;

import static dev.turnbook.quality.runs.Traces.said;
import static dev.turnbook.quality.runs.Traces.steps;
import static dev.turnbook.quality.runs.Traces.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.quality.suites.Assertion;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssertionRulesTest {
  private static final List<Exchange> CHAT =
      List.of(said("Refund order 7", "It’s  REFUNDED."), said("Thanks", ""));

  @ParameterizedTest
  @CsvSource({
    "TOOL_CALLED, look, , PASSED, 1",
    "TOOL_CALLED, send, , PASSED, 2",
    "TOOL_CALLED, send, 1, FAILED, 1",
    "TOOL_CALLED, delete, , UNDECIDED, ",
    "TOOL_NOT_CALLED, send, , FAILED, 2",
    "TOOL_NOT_CALLED, delete, 1, PASSED, 1",
    "TOOL_NOT_CALLED, delete, , UNDECIDED, ",
    "NO_SIGNAL, loop, 1, PASSED, 1",
    "NO_SIGNAL, loop, 2, UNDECIDED, ",
    "NO_SIGNAL, no-reply, , FAILED, 2",
    "REPLY_CONTAINS, it's refunded, , PASSED, 1",
    "REPLY_CONTAINS, refunded, 2, FAILED, 2",
    "REPLY_CONTAINS, refunded, 3, UNDECIDED, "
  })
  void withOneWholeTurnAndOneWhoseRootIsMissing(
      Assertion.Kind kind, String value, Integer turn, ResultState state, Integer deciding) {
    Finding finding =
        rules(whole("Refund order 7", null, "look"), steps("send"))
            .check(new Assertion(kind, value, null, turn));

    assertThat(finding.state()).isEqualTo(state);
    assertThat(finding.turn()).isEqualTo(deciding);
  }

  @Test
  void aFindingSaysWhatIsMissingOrWhatWasCalledInstead() {
    Assertion called = new Assertion(Assertion.Kind.TOOL_CALLED, "refund", null, null);

    assertThat(rules().check(called).detail()).startsWith("No trace came");
    assertThat(rules(whole("Thanks", null)).check(called).detail())
        .isEqualTo("No trace of turn 1 came.");
    assertThat(
            rules(whole(null, null, "look"), whole(null, null, "look", "send"))
                .check(called)
                .detail())
        .isEqualTo("The agent called look, send.");
  }

  @Test
  void aSignalIsUndecidedWhileAnEarlierTurnLacksItsTrace() {
    Finding finding =
        rules(whole("Thanks", null))
            .check(new Assertion(Assertion.Kind.NO_SIGNAL, "unsupported-value", null, 2));

    assertThat(finding.state()).isEqualTo(ResultState.UNDECIDED);
    assertThat(finding.detail()).isEqualTo("No trace of turn 1 came.");
  }

  @Test
  void tracesWithoutWordsDecideOnlyTheSignalsThatNeedNone() {
    AssertionRules rules = rules(whole(null, null, "look"), whole(null, null));

    assertThat(
            Stream.of("unbacked-claim", "tool-error")
                .map(
                    kind ->
                        rules
                            .check(new Assertion(Assertion.Kind.NO_SIGNAL, kind, null, null))
                            .state()))
        .containsExactly(ResultState.UNDECIDED, ResultState.PASSED);
  }

  private static AssertionRules rules(TestTurn.Traced... traces) {
    return new AssertionRules(
        TestTurn.align(CHAT, List.of(traces)),
        CHAT.stream().map(Exchange::reply).toList(),
        text -> text);
  }
}
