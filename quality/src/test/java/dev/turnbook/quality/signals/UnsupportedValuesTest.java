package dev.turnbook.quality.signals;

import static dev.turnbook.quality.signals.Dialogue.user;
import static dev.turnbook.query.signals.SignalKind.UNSUPPORTED_VALUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.turnbook.query.signals.Exchange;
import dev.turnbook.query.signals.Signal;
import dev.turnbook.query.signals.TracedExchanges;
import dev.turnbook.query.signals.TurnClues;
import dev.turnbook.reader.turn.Step;
import dev.turnbook.reader.turn.TraceContext;
import dev.turnbook.reader.turn.Turn;
import dev.turnbook.reader.turn.Turns;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnsupportedValuesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "It is parcel PX-55120.", "Your confirmation code is **ZFA04Y**.", "Es ist PX-55120.",
        "See order #5512077.", "Call 1-800-555-0199.", "Use `PX-55120`."
      })
  void aCodeFromNowhereIsASignal(String reply) {
    assertThat(afterLookUp("Where is it?", reply))
        .map(Signal::messageIndexes)
        .containsExactly(List.of(3));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "It is parcel PX-99813.",
        "It is parcel px99813.",
        "It is number 99813.",
        "Give me the code, e.g. ABC12345.",
        "It looks like NS-55555.",
        "Try the RTX4090 or GPT-4o.",
        "We follow ISO-27001.",
        "```\nid = PX-55120\n```",
        "See https://shop.example/p/PX-55120.",
        "Open PX-55120.pdf",
        "It is card XXXX-XXXX-55120.",
        "It is account ****5512077.",
        "It comes on 2026-05-15T10:00 or 15MAY2026.",
        "That is 1250000 in all, or USD125000.",
        "Your ticket is 24-hour."
      })
  void whatIsGivenOrNoCodeIsNone(String reply) {
    assertThat(afterLookUp("Where is it?", reply)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          I am on (415) 555 0132 | Your number is 1-415-555-0132.
          It is 5 5 1 2 0 | It is parcel PX-55120.
          It is five five one two zero | It is parcel PX-55120.
          I am on UA 123 | You are on flight UA123.
          I am on [phone:abcdefghijklmn] | Your number is 4155550132.
          """)
  void anotherSpellingIsASource(String question, String reply) {
    assertThat(afterLookUp(question, reply)).isEmpty();
    assertThat(afterLookUp("Hello", reply)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'reservation_id':'ZFA04Y'} | 1
          {'items':[{'parcel':'PX-55120'}]} | 1
          {'order_ids':['#W5512077']} | 1
          {'idempotency_key':'pay-5512077'} | 0
          {'id':'3f2b8c1e-9a47-4d1b-8e55-0c6f7a2d9b13'} | 0
          {'thought':'It may be PX-55120'} | 0
          {'region':'us-east-1','amount':'125000','id':5512077} | 0
          """)
  void anArgumentCountsIfItIsAnIdThatTheAgentCouldNotChoose(String arguments, int signals) {
    assertThat(user("q").tool("act", arguments, "ok").signals(UNSUPPORTED_VALUE))
        .hasSize(signals)
        .allMatch(signal -> signal.subject().equals("act"));
  }

  @Test
  void aCodeIsReportedOnlyTheFirstTime() {
    Dialogue chat =
        user("q").tool("t", "{}", "ok").times(2, it -> it.agent("It is PX-55120.").then("q"));

    assertThat(chat.signals(UNSUPPORTED_VALUE)).hasSize(1);
  }

  @Test
  void aRecordThatMayLackTheSourceGivesNone() {
    String reply = "It is PX-55120.";

    assertThat(user("q").agent(reply).signals(UNSUPPORTED_VALUE)).isEmpty();
    assertThat(
            user("q")
                .add("user", Map.of("type", "uri"))
                .tool("t", "{}", "ok")
                .agent(reply)
                .signals(UNSUPPORTED_VALUE))
        .isEmpty();
    assertThat(
            TracedTurn.signals(
                UNSUPPORTED_VALUE,
                new TracedTurn(0, "q", reply).step(Step.Kind.TOOL, "t", "{}", "null")))
        .isEmpty();
  }

  @Test
  void aPromptOrAnEarlierTurnIsASource() {
    Function<String, TracedTurn> prompted =
        prompt ->
            new TracedTurn(60, "q", "It is PX-55120.").step(Step.Kind.LLM, "m", prompt, "'a'");

    assertThat(TracedTurn.signals(UNSUPPORTED_VALUE, prompted.apply("'q'"))).hasSize(1);
    assertThat(TracedTurn.signals(UNSUPPORTED_VALUE, prompted.apply("['Parcel: PX-55120']")))
        .isEmpty();
    assertThat(
            TracedTurn.signals(
                UNSUPPORTED_VALUE, new TracedTurn(0, "PX-55120?", "a"), prompted.apply("'q'")))
        .isEmpty();
  }

  @Test
  void besideATranscriptASignalPointsAtTheCallOfItsName() {
    String arguments = "{'parcel':'PX-55120'}";
    Exchange imported = user("q").tool("track", arguments, "ok").agent("a").exchanges().get(0);
    Exchange traced =
        new TracedTurn(0, "q", "a")
            .step(Step.Kind.TOOL, "plan", "{}", "'ok'")
            .step(Step.Kind.TOOL, "track", arguments, "'ok'")
            .exchange();

    assertThat(
            Dialogue.signalsOf(
                List.of(TracedExchanges.beside(imported, traced)), UNSUPPORTED_VALUE))
        .map(Signal::subject, Signal::messageIndexes)
        .containsExactly(tuple("track", List.of(1)));
  }

  @Test
  void aTurnOfSeveralTracesKeepsItsCallsInPlace() {
    List<Turn> fragments =
        List.of(
            new TracedTurn(0, "q", null).step(Step.Kind.TOOL, "find", "{}", "'PX-99813'").turn(),
            new TracedTurn(1, "q", "It is PX-99813.")
                .step(Step.Kind.TOOL, "track", "{'parcel':'PX-55120'}", "'ok'")
                .turn());
    Turn joined = Turns.join(fragments);
    List<TurnClues> clues =
        fragments.stream().map(turn -> TurnClues.of(turn, TraceContext.NONE)).toList();
    Exchange exchange = TracedExchanges.of(joined, TracedExchanges.join(joined, clues));

    assertThat(Dialogue.signalsOf(List.of(exchange), UNSUPPORTED_VALUE))
        .map(Signal::subject, Signal::messageIndexes)
        .containsExactly(tuple("track", List.of(3)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "1 ", "1-", "A1", "order 12345 ", "i have ", "#", "not ", "one "})
  void aMegabyteOfOneThingIsReadToItsEnd(String piece) {
    String text = piece.repeat((1 << 20) / piece.length());
    Dialogue chat = user(text).tool("t", "{}", text).agent(text + ". It is PX-55120.").then(text);

    assertThat(chat.signals(UNSUPPORTED_VALUE)).hasSize(piece.equals("one ") ? 0 : 1);
  }

  private static List<Signal> afterLookUp(String question, String reply) {
    return user(question).tool("track", "{}", "PX-99813").agent(reply).signals(UNSUPPORTED_VALUE);
  }
}
