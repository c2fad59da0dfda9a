package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.turn.Reading.steps;
import static dev.turnbook.reader.turn.Reading.tools;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static dev.turnbook.reader.turn.Reading.turnsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.dialect.VoiceFacts;
import dev.turnbook.reader.story.TestSpan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoiceFrameworksTest {
  @ParameterizedTest
  @ValueSource(strings = {"lk.", "lk.pii."})
  void liveKitShowsWhatWasForwardedAndNotWhatWasGeneratedAhead(String lk) {
    List<Turn> turns =
        turnsOf(
            span("agent_session")
                .lost()
                .over(
                    speech("s1").with(lk + "response.text", "Bakery."),
                    span("user_turn")
                        .with(lk + "user_transcript", "Any rye?")
                        .with("lk.transcript_confidence", 0.8),
                    speech("s2")
                        .with(lk + "user_input", "Any")
                        .with("lk.interrupted", true)
                        .over(model().asked("Any").replying("Any what?").using(5, 1)),
                    speech("s3")
                        .with(lk + "user_input", "Any rye?")
                        .with(lk + "response.text", "One moment.")
                        .with("lk.e2e_latency", 1.2)
                        .over(span("function_tool").with("lk.function_tool.name", "stock")),
                    speech("s3")
                        .with(lk + "response.text", "Two.")
                        .over(
                            model().replying("Two. And more.").using(6, 2),
                            span("tts_node")
                                .from("livekit-agents")
                                .with("gen_ai.request.model", "voice-1")
                                .over(
                                    span("tts_request")
                                        .with(lk + "input_text", "Two. And more.")
                                        .with("gen_ai.request.model", "voice-1"))),
                    span("user_turn").with("lk.end_of_turn_delay", 0.1),
                    span("user_turn").with(lk + "user_transcript", "Bye"),
                    speech("s4").over(model().replying("Never spoken")))
                .spans());

    assertThat(turns)
        .map(Reading::exchange)
        .containsExactly("- / Bakery.", "Any rye? / Two.", "Bye / -");
    Turn asked = turns.get(1);
    assertThat(asked.steps())
        .map(Step::name)
        .containsExactly("stt", "gpt", "stock", "gpt", "voice-1");
    assertThat(asked.steps().get(2).preamble()).isEqualTo("One moment.");
    assertThat(asked.voice()).isEqualTo(new Voice(0.8, false, 1200L, List.of()));
    assertThat(asked.usage()).isEqualTo(Reading.tokens(11, 3));
  }

  @Test
  void liveKitForNodeGivesTheTranscriptsDelayInMilliseconds() {
    TestSpan python =
        span("user_turn").with("lk.user_transcript", "Hi").with("lk.transcription_delay", 0.21);
    TestSpan node =
        span("user_turn")
            .with("lk.user_transcript", "Hi")
            .with("lk.transcription_delay", 210)
            .withResource("telemetry.sdk.language", "nodejs");
    assertThat(List.of(python, node))
        .map(heard -> turnOf(heard).steps().get(0).durationMs())
        .containsExactly(210L, 210L);
  }

  @Test
  void aTypedLiveKitTurnHasNoVoice() {
    assertThat(turnOf(speech("s").with("lk.user_input", "q").with("lk.interrupted", false)).voice())
        .isNull();
  }

  @Test
  void pipecatJoinsWhatWasHeardAndSpokenAndRecoversTools() {
    String question = "{'role':'user','content':'Any rye?'}";
    List<Turn> turns =
        turnsOf(
            pipecat("conversation")
                .lost()
                .over(
                    turn(1)
                        .with("turn.was_interrupted", true)
                        .over(
                            pipecat("llm")
                                .withJson("input", "[{'role':'user','content':'Greet the caller'}]")
                                .with("output", "Bakery. Welcome."),
                            pipecat("tts").with("text", "Bakery.")),
                    turn(2)
                        .with("turn.user_bot_latency_seconds", 0.9)
                        .with("turn.was_interrupted", true)
                        .with("turn.ended_by_conversation_end", true)
                        .over(
                            pipecat("stt").with("transcript", "Annie").with("is_final", false),
                            pipecat("stt")
                                .with("transcript", "Any")
                                .with("is_final", true)
                                .with("fi.span.kind", "LLM")
                                .with("gen_ai.output.messages.0.message.role", "assistant")
                                .with("gen_ai.output.messages.0.message.content", "Any"),
                            pipecat("stt").with("transcript", "rye?").with("is_final", true),
                            pipecat("llm").withJson("input", "[" + question + "]"),
                            pipecat("llm")
                                .withJson(
                                    "input",
                                    "["
                                        + question
                                        + ",{'role':'assistant','tool_calls':[{'id':'t','function':{'name':'stock','arguments':'{}'}}]},{'role':'tool','tool_call_id':'t','content':'two'}]"),
                            pipecat("tts").with("text", "Yes."),
                            pipecat("tts").with("text", "Two.")))
                .spans());

    assertThat(turns).map(Reading::exchange).containsExactly("- / Bakery.", "Any rye? / Yes. Two.");
    assertThat(tools(turns.get(1))).containsExactly("~stock({})='two'");
    assertThat(steps(turns.get(1), Step.Kind.LLM)).hasSize(2);
    assertThat(turns)
        .map(Turn::voice)
        .containsExactly(
            new Voice(null, true, null, List.of()), new Voice(null, false, 900L, List.of()));
  }

  @Test
  void pipecatIsCutWhereTheCallerSpeaksUntilItsTurnSpansArrive() {
    assertThat(
            turnsOf(
                pipecat("conversation")
                    .lost()
                    .over(
                        turn(1)
                            .over(
                                pipecat("stt").with("transcript", "q1"),
                                pipecat("tts").with("text", "a1")),
                        turn(2)
                            .lost()
                            .over(
                                pipecat("stt").with("transcript", "q2"),
                                pipecat("tts").with("text", "a2")))
                    .spans()))
        .map(Reading::exchange)
        .containsExactly("q1 / a1", "q2 / a2");
  }

  @Test
  void pipecatSpeechToSpeech() {
    Turn turn =
        turnOf(
            turn(1)
                .over(
                    pipecat("llm_setup").with("gen_ai.request.model", "live"),
                    pipecat("llm_tool_call")
                        .with("tool.function_name", "stock")
                        .with("tool.call_id", "t")
                        .with("tool.arguments", "{}"),
                    pipecat("llm_tool_result").with("tool.call_id", "t").with("tool.result", "two"),
                    pipecat("llm_response")
                        .with("gen_ai.request.model", "live")
                        .with("output", "Two.")));

    assertThat(Reading.exchange(turn)).isEqualTo("- / Two.");
    assertThat(turn.steps()).map(Step::name).containsExactly("stock", "live");
    assertThat(tools(turn)).containsExactly("stock({})='two'");
    assertThat(turn.voice()).isNotNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"llm", "llm_request"})
  void pipecatsGreetingPromptIsNeverTheCallers(String request) {
    for (String heard : List.of("stt", "untraced")) {
      assertThat(
              turnsOf(
                  pipecat("conversation")
                      .over(
                          turn(1)
                              .over(
                                  asking(request, "Greet"), pipecat("tts").with("text", "Bakery.")),
                          turn(2)
                              .over(
                                  asking(request, "Greet"), pipecat("tts").with("text", "Hello?")),
                          turn(3)
                              .over(
                                  pipecat(heard).with("transcript", "Rye?"),
                                  asking(request, "Rye?"),
                                  pipecat("tts").with("text", "Two.")))
                      .spans()))
          .map(Reading::exchange)
          .containsExactly("- / Bakery.", "- / Hello?", "Rye? / Two.");
    }
  }

  @Test
  void aPipecatCallerWhoWaitedOrTypedKeepsTheFirstWords() {
    assertThat(
            List.of(
                turn(1)
                    .with("turn.user_bot_latency_seconds", 0.9)
                    .over(asking("llm", "Rye?"), pipecat("tts").with("text", "Two.")),
                turn(1).over(asking("llm", "Rye?").with("output", "Two."))))
        .map(first -> Reading.exchange(turnOf(first)))
        .containsOnly("Rye? / Two.");
  }

  @Test
  void aSpeechToSpeechToolFailsByItsResultSpan() {
    Turn turn =
        turnOf(
            turn(1)
                .over(
                    pipecat("llm_tool_call").with("tool.call_id", "t"),
                    pipecat("llm_tool_result")
                        .with("tool.call_id", "t")
                        .withJson("tool.result", "{'error':'Down'}")
                        .with("tool.result_status", "error")));

    assertThat(turn.steps()).singleElement().extracting(Step::error).asString().contains("Down");
  }

  @Test
  void speechAtTheEndsOfTimeIsRead() {
    for (long nanos : new long[] {0, Long.MAX_VALUE, Long.MIN_VALUE, -1}) {
      assertThat(
              Reading.exchange(
                  turnOf(pipecat("stt").with("transcript", "Hi").during(nanos, nanos))))
          .isEqualTo("Hi / -");
    }
  }

  @Test
  void traceAiTurnsTracedByHand() {
    Turn turn =
        turnOf(
            kind("voice_session", "AGENT")
                .over(
                    kind("turn_1", "CHAIN")
                        .over(
                            kind("stt_call", "TOOL")
                                .with("output.value", "12")
                                .with("confidence", 0.7)
                                .with("input.audio.url", "https://audio.example/in.wav"),
                            kind("search", "RETRIEVER"),
                            kind("llm_call", "LLM")
                                .over(kind("lookup", "TOOL").with("tool.return", "ok")),
                            kind("tts_call", "TOOL").with("input.value", "Twelve."))));

    assertThat(Reading.exchange(turn)).isEqualTo("12 / Twelve.");
    assertThat(turn.steps())
        .map(step -> step.kind().label())
        .containsExactly("stt", "retrieval", "llm", "tool", "tts");
    assertThat(tools(turn)).containsExactly("lookup(null)='ok'");
    assertThat(turn.voice())
        .isEqualTo(
            new Voice(
                0.7,
                false,
                null,
                List.of(new VoiceFacts.Recording("user", "https://audio.example/in.wav"))));
  }

  @Test
  void aTranscriptOnTheRootIsReadOnceAndItsStepsFindTheirTurn() {
    String lines =
        "[{'role':'assistant','content':'Bakery.'},{'role':'user','content':'Any rye?'},{'role':'assistant','content':'Two.'},{'role':'user','content':'Bye'}]";
    List<Turn> turns =
        turnsOf(
            kind("call", "CONVERSATION")
                .withJson("conversation.transcript", lines)
                .withJson("fi.conversation.transcript", lines)
                .with("conversation.recording.stereo", "https://audio.example/1.wav")
                .with("gen_ai.voice.cost.total", 0.25)
                .over(model().asked("Any rye?").replying("Two.").using(5, 1))
                .spans());

    assertThat(turns)
        .map(Reading::exchange)
        .containsExactly("- / Bakery.", "Any rye? / Two.", "Bye / -");
    assertThat(turns).map(turn -> turn.usage().inputTokens()).containsExactly(0L, 5L, 0L);
    assertThat(turns).map(turn -> turn.voice().recordings().size()).containsExactly(1, 0, 0);
    assertThat(turns.get(2).usage().cost()).isEqualByComparingTo("0.25");
  }

  private static TestSpan asking(String name, String question) {
    return pipecat(name).withJson("input", "[{'role':'user','content':'" + question + "'}]");
  }

  private static TestSpan speech(String id) {
    return span("agent_turn").with("lk.speech_id", id);
  }

  private static TestSpan pipecat(String name) {
    return span(name).from("pipecat");
  }

  private static TestSpan turn(int number) {
    return span("turn").from("pipecat.turn").with("turn.number", number);
  }

  private static TestSpan kind(String name, String kind) {
    return span(name).with("fi.span.kind", kind);
  }
}
