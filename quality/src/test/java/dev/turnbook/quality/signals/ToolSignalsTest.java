package dev.turnbook.quality.signals;

import static dev.turnbook.quality.signals.Dialogue.user;
import static dev.turnbook.query.signals.SignalKind.HAND_OFF;
import static dev.turnbook.query.signals.SignalKind.LOOP;
import static dev.turnbook.query.signals.SignalKind.REPEATED_CALL;
import static dev.turnbook.query.signals.SignalKind.TOOL_ERROR;
import static dev.turnbook.query.signals.SignalKind.UNBACKED_CLAIM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.turnbook.query.signals.Signal;
import dev.turnbook.reader.turn.Step;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolSignalsTest {
  private static final String ERROR = "Error: no such order";

  @Test
  void aToolsFailuresInOneExchangeAreOneSignalThatItsFailureGroupCounts() {
    Dialogue chat = user("q").times(2, it -> it.tool("track", "{}", ERROR)).agent("Sorry.");

    assertThat(chat.signals(TOOL_ERROR))
        .containsExactly(
            new Signal(
                TOOL_ERROR,
                "track",
                List.of(1, 2, 3, 4),
                "track failed 2 times: " + ERROR,
                false,
                false));
  }

  @ParameterizedTest
  @CsvSource({"0, true", "3, true", "4, false"})
  void theAgentRecoversIfTheToolWorksSoonAfter(int turnsLater, boolean recovered) {
    Dialogue chat =
        user("q")
            .tool("track", "{}", ERROR)
            .times(turnsLater, it -> it.agent("a").then("q"))
            .tool("track", "{'n':2}", "fine");

    assertThat(chat.signals(TOOL_ERROR)).map(Signal::recovered).containsExactly(recovered);
  }

  @Test
  void anEarlierSuccessOrAnUnansweredCallIsNoRecovery() {
    Dialogue chat =
        user("q").tool("track", "{}", "fine").tool("track", "{}", ERROR).asks("track", "{}");

    assertThat(chat.signals(TOOL_ERROR)).map(Signal::recovered).containsExactly(false);
  }

  @Test
  void aCallIsRepeatedOnlyIfItToldNothingNew() {
    assertThat(
            user("q")
                .tool("t", "{'a':1,'b':2}", "x")
                .tool("t", "{'b':2,'a':1}", "x")
                .signals(REPEATED_CALL))
        .map(Signal::messageIndexes, Signal::countsInIssue)
        .containsExactly(tuple(List.of(1, 3), true));
    assertThat(user("q").tool("t", "{}", "waiting").tool("t", "{}", "done").signals(REPEATED_CALL))
        .isEmpty();
    assertThat(user("q").tool("t", "{'a':1}", "x").tool("t", "{'a':2}", "x").signals(REPEATED_CALL))
        .isEmpty();
    assertThat(user("q").times(9, it -> it.tool("t", "null", "x")).signals(REPEATED_CALL))
        .isEmpty();
  }

  @Test
  void acrossTurnsOnlyAFailingCallIsRepeated() {
    Function<String, List<Signal>> twice =
        result ->
            new Dialogue()
                .times(2, it -> it.then("q").tool("t", "{}", result).agent("a"))
                .signals(REPEATED_CALL);

    assertThat(twice.apply("fine")).isEmpty();
    assertThat(twice.apply(ERROR))
        .map(Signal::messageIndexes, Signal::countsInIssue)
        .containsExactly(tuple(List.of(5), false));
  }

  @Test
  void aLoopCountsItsRepeats() {
    Consumer<Dialogue> round = it -> it.tool("search", "{}", "x").tool("open", "{}", "y");
    Dialogue chat = user("q").times(3, round);

    assertThat(chat.signals(LOOP))
        .map(Signal::subject, Signal::countsInIssue)
        .containsExactly(tuple("open", true));
    assertThat(chat.signals(REPEATED_CALL))
        .map(Signal::countsInIssue)
        .containsExactly(false, false);
    assertThat(user("q").times(2, round).signals(LOOP)).isEmpty();
  }

  @Test
  void theSameReplyIsALoopOnceAtItsThirdTime() {
    assertThat(
            new Dialogue()
                .times(6, it -> it.then("q").agent("I did not understand."))
                .signals(LOOP))
        .map(Signal::messageIndexes)
        .containsExactly(List.of(5));
    assertThat(new Dialogue().times(6, it -> it.then("q").agent("Done.")).signals(LOOP)).isEmpty();
  }

  @Test
  void aThousandFailuresGiveAFewShortSignals() {
    Dialogue chat = user("q");
    IntStream.range(0, 1000)
        .forEach(n -> chat.tool("tool" + n % 10, "{}", ERROR + "!".repeat(500)));

    assertThat(chat.signals(TOOL_ERROR))
        .hasSize(BuiltInSignals.MAX_OF_KIND)
        .allMatch(signal -> signal.messageIndexes().size() == 20 && signal.detail().length() < 210);
  }

  @ParameterizedTest
  @CsvSource({
    "transfer_to_human_agents, 1",
    "escalateToLiveAgent, 1",
    "transferCall, 1",
    "transfer_to_number, 1",
    "transfer_to_agent, 0",
    "transfer_to_supervisor, 0",
    "transfer_to_human_resources, 0",
    "transfer_money, 0",
    "ask_human, 0"
  })
  void aHandOffIsToAPerson(String tool, int signals) {
    assertThat(user("q").tool(tool, "{}", "ok").signals(HAND_OFF)).hasSize(signals);
  }

  @Test
  void aHandOffIsAnnouncedOnceAndNotWhenOfferedOrFailed() {
    String announcement = "I’m transferring you to a human agent.";

    assertThat(
            user("q")
                .agent(announcement)
                .then("ok")
                .tool("transferCall", "{}", "ok")
                .signals(HAND_OFF))
        .hasSize(1);
    assertThat(user("q").agent("I can transfer you to a human agent.").signals(HAND_OFF)).isEmpty();
    assertThat(user("q").tool("transferCall", "{}", ERROR).agent(announcement).signals(HAND_OFF))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          get_order | fine | I've cancelled it. | 1
          get_order | fine | I have updated your delivery address. | 1
          cancel_order | Error: too late | It has been successfully cancelled. | 1
          cancel_order | fine | I've cancelled it. | 0
          bestellung | fine | I've cancelled it. | 0
          get_order | fine | Your order has been cancelled. | 0
          get_order | fine | I see that it has been successfully refunded. | 0
          get_order | fine | Once I have cancelled it, you get a mail. | 0
          get_order | fine | I've updated the text below. | 0
          """)
  void aClaimNeedsAToolThatCouldHaveDoneIt(String tool, String result, String reply, int signals) {
    assertThat(user("q").tool(tool, "{}", result).agent(reply).signals(UNBACKED_CLAIM))
        .hasSize(signals);
  }

  @Test
  void aClaimIsJudgedOnlyWhereToolsWouldShow() {
    String claim = "I've refunded you.";

    assertThat(user("q").agent(claim).signals(UNBACKED_CLAIM)).isEmpty();
    assertThat(
            user("q")
                .tool("refund", "{}", "ok")
                .agent("a")
                .then("And?")
                .agent(claim)
                .signals(UNBACKED_CLAIM))
        .isEmpty();
    assertThat(TracedTurn.signals(UNBACKED_CLAIM, new TracedTurn(0, "q", claim))).isEmpty();
    assertThat(
            TracedTurn.signals(
                UNBACKED_CLAIM,
                new TracedTurn(0, "q", claim).step(Step.Kind.LLM, "m", "'q'", "'a'")))
        .hasSize(1);
  }
}
