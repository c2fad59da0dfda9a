package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.TestSpan.NOON_NANOS;
import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.operation;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.story.TestSpan.tool;
import static dev.turnbook.reader.turn.Reading.tokens;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static dev.turnbook.reader.turn.Reading.turnsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChargesTest {
  private static final String MODEL = "gen_ai.request.model";
  private static final String COST = "gen_ai.usage.cost";

  private static TestSpan callOf(String name) {
    return operation("chat").with(MODEL, name);
  }

  private static TestSpan spokenTurn(int number, TestSpan... steps) {
    return span("turn").from("pipecat").with("turn.number", number).over(steps);
  }

  private static TestSpan speech(String kind, String model) {
    return span(kind).from("pipecat").with(MODEL, model);
  }

  /** Each charge as its model, calls, input and output tokens, and whether it is paid. */
  private static List<String> charges(Turn turn) {
    return turn.charges().stream()
        .map(
            charge ->
                "%s x%d %d/%d%s"
                    .formatted(
                        charge.model(),
                        charge.calls(),
                        charge.usage().inputTokens(),
                        charge.usage().outputTokens(),
                        charge.paid() ? " paid" : ""))
        .sorted()
        .toList();
  }

  private static List<String> charges(TestSpan root) {
    return charges(turnOf(root));
  }

  @Test
  void totalsThatRepeatTheCallsAddNoCharge() {
    TestSpan delegate = tool("ask").using(20, 2).over(callOf("small").using(20, 2));
    assertThat(charges(agent().using(30, 3).over(callOf("big").using(10, 1), delegate)))
        .containsExactly("big x1 10/1", "small x1 20/2");
  }

  @Test
  void nestedSpansOfOneCallAreOneCharge() {
    assertThat(charges(agent().over(callOf("big").using(10, 1).over(operation("chat")))))
        .containsExactly("big x1 10/1");
  }

  @Test
  void tokensOnTheRootAloneGoToItsCallsModelIfThereIsOne() {
    assertThat(charges(agent().using(30, 3).over(callOf("big"), callOf("big"))))
        .containsExactly("big x2 30/3");
    assertThat(charges(agent().using(30, 3).over(callOf("big"), callOf("small"))))
        .containsExactly("null x2 30/3");
    assertThat(charges(agent().with(MODEL, "big").using(30, 3))).containsExactly("big x1 30/3");
  }

  @Test
  void eachAgentsTokensGoToItsOwnCalls() {
    assertThat(
            charges(
                span("crew")
                    .over(
                        agent().using(10, 1).over(callOf("big")),
                        agent().using(20, 2).over(callOf("small")))))
        .containsExactly("big x1 10/1", "small x1 20/2");
  }

  @Test
  void cachedTokensOnTheRootAloneJoinTheCalls() {
    Turn turn =
        turnOf(
            agent()
                .using(30, 3)
                .with("gen_ai.usage.cache_read.input_tokens", 8)
                .over(callOf("big").using(10, 1), callOf("big").using(20, 2)));
    assertThat(turn.charges())
        .containsExactly(Charge.of("big", 2, new Usage(30, 3, 8, 0, 0, null)));
  }

  @Test
  void anEmbeddingIsChargedToItsOwnModel() {
    TestSpan embedding =
        operation("embeddings").with(MODEL, "embedder").with("gen_ai.usage.input_tokens", 7);
    assertThat(charges(agent().asked("q").over(embedding, callOf("big").using(10, 1))))
        .containsExactly("big x1 10/1", "embedder x1 7/0");
  }

  @Test
  void aCallWithoutUsageCountsUnlessItFailed() {
    assertThat(charges(agent().over(callOf("big"), callOf("small").failing("Overloaded"))))
        .containsExactly("big x1 0/0");
  }

  @Test
  void aCostOnTheRootCoversItsCalls() {
    Turn turn = turnOf(agent().with(COST, 0.5).over(callOf("big").using(10, 1)));
    assertThat(charges(turn)).containsExactly("big x0 0/0 paid", "big x1 10/1 paid");
    assertThat(turn.usage().cost()).isEqualByComparingTo("0.5");
  }

  @Test
  void aCostOfOneCallCoversNoOther() {
    assertThat(
            charges(
                agent()
                    .over(callOf("big").using(10, 1).with(COST, 0.5), callOf("big").using(5, 2))))
        .containsExactly("big x1 10/1 paid", "big x1 5/2");
  }

  @Test
  void tokensAroundSeveralTurnsCoverTheCallsOfEach() {
    List<Turn> turns =
        turnsOf(
            span("conversation")
                .using(30, 3)
                .over(spokenTurn(1, model().asked("a")), spokenTurn(2, model().asked("b")))
                .spans());
    assertThat(turns).map(ChargesTest::charges).containsExactly(List.of(), List.of("gpt x2 30/3"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gen_ai.voice.cost.total", COST})
  void aVoiceCallsCostCoversEveryTurn(String key) {
    List<Turn> turns =
        turnsOf(
            span("conversation")
                .with(key, 2)
                .over(
                    spokenTurn(1, model().using(10, 1), speech("tts", "voice").with("text", "Hi")),
                    spokenTurn(2, model().using(20, 2)))
                .spans());
    assertThat(turns).flatMap(Turn::charges).hasSize(4).allMatch(Charge::paid);
    assertThat(turns.get(1).usage().cost()).isEqualByComparingTo("2");
  }

  @Test
  void speechIsChargedByItsAudioAndCharactersWithoutInterimTranscripts() {
    long second = 1_000_000_000L;
    Turn turn =
        turnOf(
            spokenTurn(
                1,
                speech("stt", "ear").with("transcript", "Any").with("is_final", false),
                speech("stt", "ear")
                    .with("transcript", "Any rye?")
                    .during(NOON_NANOS, NOON_NANOS + 2 * second),
                speech("tts", "voice")
                    .with("text", "Two 🍞")
                    .during(NOON_NANOS + 2 * second, NOON_NANOS + 3 * second)));
    assertThat(turn.charges())
        .containsExactlyInAnyOrder(
            new Charge("ear", 1, Usage.NONE, false, 2000, 0),
            new Charge("voice", 1, Usage.NONE, false, 1000, 5));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"audio_duration\":4.5,\"characters_count\":60}",
        "{\"audioDurationMs\":4500,\"charactersCount\":60}"
      })
  void liveKitsMetricsAndTokensAreOneCharge(String metrics) {
    TestSpan request =
        span("tts_request").with(MODEL, "voice").with("lk.tts_metrics", metrics).using(9, 80);
    assertThat(turnOf(span("agent_turn").with("lk.speech_id", "s1").over(request)).charges())
        .containsExactly(new Charge("voice", 1, tokens(9, 80), false, 4500, 60));
  }

  @Test
  void totalsOfFormatOneReadAsUnpricedUnlessTheyHaveACost() {
    String turn =
        """
        {"startedAt":"2026-12-30T09:00:00Z","endedAt":"2026-12-30T09:00:01Z","failed":false,
         "usage":{"inputTokens":7,"outputTokens":3,"cachedTokens":0,"reasoningTokens":0%s},
         "link":{"awaits":[],"continues":[]}}""";
    String stored =
        "{\"spans\":2,\"turns\":[%s,%s]}"
            .formatted(turn.formatted(""), turn.formatted(",\"cost\":0.5"));
    assertThat(Json.OWN.readValue(stored, TraceTotals.class).toTurns("01"))
        .flatMap(ChargesTest::charges)
        .containsExactly("null x1 7/3", "null x1 7/3 paid");
  }

  @Test
  void storedChargesKeepLoading() {
    String stored =
        """
        {"spans":2,"turns":[{"startedAt":"2026-12-30T09:00:00Z","endedAt":"2026-12-30T09:00:01Z","failed":false,\
        "usage":{"inputTokens":7,"outputTokens":3,"cachedTokens":0,"cacheWriteTokens":0,"reasoningTokens":0},\
        "link":{"awaits":[],"continues":[]},"charges":[{"model":"voice","calls":1,\
        "usage":{"inputTokens":7,"outputTokens":3,"cachedTokens":0,"cacheWriteTokens":0,"reasoningTokens":0},\
        "paid":false,"speechMillis":900,"characters":12}]}]}""";
    TraceTotals totals = Json.OWN.readValue(stored, TraceTotals.class);
    assertThat(Json.OWN.writeValueAsString(totals)).isEqualTo(stored);
    assertThat(totals.toTurns("01").get(0).charges())
        .containsExactly(new Charge("voice", 1, tokens(7, 3), false, 900, 12));
  }

  @ParameterizedTest
  @MethodSource("dev.turnbook.reader.turn.Recordings#folders")
  void eachRecordedModelCallIsChargedOnceAndStillIsAfterExpiry(Path folder) throws IOException {
    for (List<ReceivedSpan> trace : Spans.byTrace(Spans.of(Recordings.read(folder))).values()) {
      TraceContents contents = TraceContents.of(Spans.distinct(trace), TraceReader.CURRENT);
      for (Turn turn : contents.turns()) {
        List<Charge> calls =
            Reading.steps(turn, Step.Kind.LLM).stream()
                .filter(step -> step.error() == null || step.usage() != null)
                .map(Charge::of)
                .toList();
        if (!calls.isEmpty()) {
          assertThat(turn.charges()).containsExactlyInAnyOrderElementsOf(calls);
        }
      }
      byte[] totals = Json.OWN.writeValueAsBytes(TraceTotals.of(contents));
      assertThat(Json.OWN.readValue(totals, TraceTotals.class).toTurns("01"))
          .map(Turn::charges)
          .isEqualTo(contents.turns().stream().map(Turn::charges).toList());
    }
  }
}
