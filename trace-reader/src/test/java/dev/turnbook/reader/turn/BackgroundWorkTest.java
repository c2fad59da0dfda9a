package dev.turnbook.reader.turn;

import static dev.turnbook.reader.story.TestSpan.agent;
import static dev.turnbook.reader.story.TestSpan.model;
import static dev.turnbook.reader.story.TestSpan.operation;
import static dev.turnbook.reader.story.TestSpan.span;
import static dev.turnbook.reader.turn.Reading.exchange;
import static dev.turnbook.reader.turn.Reading.tokens;
import static dev.turnbook.reader.turn.Reading.turnOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.json.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundWorkTest {
  private static TraceContents read(TestSpan root) {
    return TraceContents.of(root.spans(), TraceReader.CURRENT);
  }

  private static TestSpan titling(String name) {
    return span(name).over(model().asked("Name this chat").replying("Socks").using(9, 2));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "generate_conversation_name",
        "TitleRun",
        "GENERATE_TITLE",
        "name_conversation",
        "chat-naming",
        "summarizeThreadTitle",
        "generate_chat_tags",
        "ChatService.generateTitle",
        "invoke_agent title-generator",
        "suggested_question"
      })
  void aSideCallIsNoTurnAndKeepsItsTokens(String name) {
    TraceContents reading = read(span("app").over(titling(name)));
    assertThat(reading.turns()).isEmpty();
    assertThat(reading.background())
        .extracting(BackgroundWork::name, BackgroundWork::model, BackgroundWork::usage)
        .containsExactly(name, "gpt", tokens(9, 2));
  }

  @ParameterizedTest
  @ValueSource(strings = {"title", "TitleAgent", "search_title", "rename", "get_username"})
  void otherNamesMakeTurns(String name) {
    assertThat(exchange(titling(name))).isEqualTo("Name this chat / Socks");
  }

  @Test
  void withinATurnItIsAStepThatSaysNothing() {
    Turn turn = turnOf(span("app").over(model().asked("q").replying("a"), titling("gen_title")));
    assertThat(exchange(turn)).isEqualTo("q / a");
    assertThat(turn.usage()).isEqualTo(tokens(9, 2));
  }

  @Test
  void anEmbeddingIsBackgroundUnlessItsTraceHasWordsOrSteps() {
    TestSpan embeds = operation("embeddings").using(4, 0);
    assertThat(read(span("index").over(embeds)).background().usage()).isEqualTo(tokens(4, 0));
    assertThat(read(span("app").with("input.value", "q").over(embeds)).turns()).hasSize(1);
    assertThat(read(span("app").over(embeds, model())).turns()).hasSize(1);
    assertThat(read(span("unknown")).turns()).hasSize(1);
  }

  @Test
  void makingAnAgentIsBackgroundUnlessTheAgentRunsInside() {
    assertThat(read(operation("create_agent")).background()).isNotNull();
    assertThat(exchange(operation("create_agent").over(agent().asked("q").replying("a"))))
        .isEqualTo("q / a");
  }

  @Test
  void itsTokensOutliveItsTrace() {
    String stored = Json.OWN.writeValueAsString(TraceTotals.of(read(titling("generate_title"))));
    TraceContents expired =
        TraceContents.ofExpired("01", Json.OWN.readValue(stored, TraceTotals.class));
    assertThat(stored).doesNotContain("title");
    assertThat(expired.background().charges()).containsExactly(Charge.of("gpt", 1, tokens(9, 2)));
    assertThat(expired.background().usage()).isEqualTo(tokens(9, 2));
  }
}
