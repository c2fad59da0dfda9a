package dev.turnbook.quality.runs;

import static dev.turnbook.quality.runs.Traces.said;
import static dev.turnbook.quality.runs.Traces.steps;
import static dev.turnbook.quality.runs.Traces.whole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.turn.TraceRoot;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TestTurnTest {
  private static final List<Exchange> CHAT =
      List.of(said("Refund order 7", "Which item?"), said("The socks", "Done."));

  @Test
  void asManyTracesAsTurnsGoInOrderEvenWithoutWords() {
    assertThat(counts(CHAT, whole(null, null), whole(null, null))).containsExactly(1, 1);
  }

  @Test
  void aMissingTraceLeavesItsOwnTurnEmpty() {
    assertThat(counts(CHAT, whole("the  SOCKS", "Done."))).containsExactly(0, 1);
  }

  @Test
  void theReplyPlacesAMessageThatTheAgentWrappedInAPrompt() {
    assertThat(counts(CHAT, whole("Answer this customer politely: The socks", "Done.")))
        .containsExactly(0, 1);
  }

  @Test
  void twoTracesOfOneMessageAreNotSpreadOverTwoTurns() {
    assertThat(counts(CHAT, whole("Refund order 7", null), whole("Refund order 7", "Which item?")))
        .containsExactly(2, 0);
  }

  @Test
  void aTraceWithOtherWordsStaysWithTheTurnBeforeIt() {
    assertThat(
            counts(
                CHAT,
                whole("Refund order 7", "Which item?"),
                whole("Name this chat", "Refund"),
                whole("The socks", "Done.")))
        .containsExactly(2, 1);
  }

  @Test
  void aRepeatedMessageMovesOnOnceItsReplyIsTraced() {
    assertThat(
            counts(
                Collections.nCopies(3, said("Yes", "Sure?")),
                whole("Yes", "Sure?"),
                whole("Yes", "Sure?")))
        .containsExactly(1, 1, 0);
  }

  @Test
  void aTurnIsWholeWithItsReplyOrItsRoot() {
    assertThat(
            Stream.of(whole(null, "Which item?"), whole(null, null, "look"), steps("look"))
                .map(trace -> TestTurn.align(CHAT, List.of(trace)).get(0).isTracedWhole()))
        .containsExactly(true, true, false);
  }

  @Test
  void aReplyWithoutItsRootIsWaitedForAndAWordlessCallOfItsOwnIsNotWhole() {
    TestTurn early =
        TestTurn.align(CHAT, List.of(Traces.turn(null, "Which item?", TraceRoot.MISSING))).get(0);
    TestTurn lone = TestTurn.align(CHAT, List.of(Traces.turn(null, null, TraceRoot.STEP))).get(0);

    assertThat(early.isSettled()).isFalse();
    assertThat(early.isTracedWhole()).isTrue();
    assertThat(lone.isTracedWhole()).isFalse();
  }

  private static List<Integer> counts(List<Exchange> chat, TestTurn.Traced... traces) {
    return TestTurn.align(chat, List.of(traces)).stream()
        .map(turn -> turn.traced().size())
        .toList();
  }
}
