package dev.turnbook.quality.signals;

import static dev.turnbook.quality.signals.Dialogue.user;
import static dev.turnbook.query.signals.SignalKind.NO_REPLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.query.signals.Signal;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TurnLink;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MissingRepliesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Hello? | 1
          Thanks. And the other one? | 1
          Yes, please book it. Thank you! | 1
          Wo ist mein Paket | 1
          Thanks, that's all. | 0
          Ok | 0
          👍 | 0
          I will try that. <END> | 0
          """)
  void aLastMessageNeedsAReplyUnlessItCloses(String text, int signals) {
    assertThat(user("q").agent("a").then(text).signals(NO_REPLY))
        .hasSize(signals)
        .allMatch(signal -> signal.messageIndexes().equals(List.of(2)));
  }

  @Test
  void wordsBeforeAToolCallAreNoReply() {
    assertThat(user("q").agent("One moment.").tool("t", "{}", "ok").signals(NO_REPLY))
        .map(Signal::countsInIssue)
        .containsExactly(true);
    assertThat(user("q").tool("t", "{}", "Error: down").signals(NO_REPLY))
        .map(Signal::countsInIssue)
        .containsExactly(false);
    assertThat(user("q").agent(" ").signals(NO_REPLY)).hasSize(1);
  }

  @Test
  void noneIsDueAfterAHandOffAnEndOrARequestForApproval() {
    assertThat(
            List.of(
                user("q").tool("transfer_to_human", "{}", "ok").then("Hello?"),
                user("q").tool("end_call", "{}", "ok"),
                user("q").asks("pay", "{}"),
                user("q").add("assistant", Map.of("type", "uri")),
                user("q").agent("a").add("system", Map.of("type", "text", "content", "Closed"))))
        .allMatch(chat -> chat.signals(NO_REPLY).isEmpty());
  }

  @Test
  void aFailedTurnIsCountedByItsFailure() {
    assertThat(TracedTurn.signals(NO_REPLY, unanswered()))
        .map(Signal::countsInIssue)
        .containsExactly(true);
    assertThat(TracedTurn.signals(NO_REPLY, unanswered().with(it -> it.error = "boom")))
        .map(Signal::countsInIssue)
        .containsExactly(false);
  }

  @Test
  void aTurnThatWaitsOrCannotBeReadHasNone() {
    assertThat(
            List.of(
                unanswered().with(it -> it.flags = List.of("A value was cut")),
                unanswered().step(Step.Kind.LLM, "m", "'q'", "null"),
                unanswered()
                    .step(Step.Kind.TOOL, "pay", "{}", "null")
                    .with(it -> it.link = new TurnLink(List.of("key"), List.of()))))
        .allMatch(turn -> TracedTurn.signals(NO_REPLY, turn, next(60)).isEmpty());
  }

  @Test
  void aTraceWithoutItsRootOrACallersLastWordsCountOnlyOnceTheChatWentOn() {
    for (TracedTurn turn :
        List.of(
            unanswered().step(Step.Kind.TOOL, "t", "{}", "'ok'").with(it -> it.rootMillis = 500),
            unanswered().spoken(null, false, null))) {
      assertThat(TracedTurn.signals(NO_REPLY, turn)).isEmpty();
      assertThat(TracedTurn.signals(NO_REPLY, turn, next(60))).hasSize(1);
    }
  }

  @Test
  void aUserWhoGoesOnAtOnceHadNotFinished() {
    assertThat(TracedTurn.signals(NO_REPLY, unanswered(), next(3))).isEmpty();
  }

  private static TracedTurn unanswered() {
    return new TracedTurn(0, "Where is it?", null);
  }

  private static TracedTurn next(int second) {
    return new TracedTurn(second, "Hello?", "Yes.");
  }
}
