package dev.turnbook.reader.turn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.story.TestSpan;
import dev.turnbook.shared.score.Score;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScoresTest {
  private static final String NAME = "gen_ai.evaluation.name";
  private static final String VALUE = "gen_ai.evaluation.score.value";
  private static final String TARGET = "gen_ai.evaluation.target_span_id";
  private static final String RESULT = "gen_ai.evaluation.result";

  private static TestSpan turn(String question) {
    return TestSpan.agent().asked(question).replying("reply");
  }

  private static TestSpan judge(String name) {
    return TestSpan.span(name)
        .with(NAME, "tone")
        .with("input.value", "Grade it")
        .with("output.value", "Fine");
  }

  private static List<Score> scores(List<ReceivedSpan> spans) {
    return Turns.scores(spans, Turns.read(spans));
  }

  @Test
  void aSpanWithAScoreKeepsItsWords() {
    var spans =
        turn("q")
            .with(NAME, "tone")
            .with(VALUE, 0.5)
            .with("gen_ai.evaluation.score.label", "ok")
            .with("gen_ai.evaluation.explanation", "why")
            .spans();

    assertThat(TraceContents.of(spans, TraceReader.CURRENT).hasWords()).isTrue();
    assertThat(scores(spans))
        .containsExactly(
            new Score(
                "tone",
                0.5,
                "ok",
                "why",
                Score.Source.TRACE,
                spans.get(0).traceId(),
                spans.get(0).id(),
                null));
  }

  @Test
  void anEvaluatorIsNoPartOfTheTurn() {
    ReceivedSpan root = TestSpan.span("request").placed(1, 0);
    ReceivedSpan call = TestSpan.model().asked("q").replying("a").placed(2, 1);
    ReceivedSpan grader =
        TestSpan.model().asked("Grade it").replying("Fine").using(9, 9).placed(4, 3);

    for (TestSpan evaluator :
        List.of(
            judge("x").with(TARGET, root.id()),
            judge("x").with("fi.span.kind", "EVALUATOR"),
            judge("evaluate tone"))) {
      var spans = List.of(root, call, evaluator.placed(3, 1), grader);
      assertThat(Turns.read(spans)).isEqualTo(Turns.read(List.of(root, call)));
      assertThat(scores(spans)).map(Score::spanId).containsExactly(root.id());
    }
  }

  @Test
  void aRootThatJudgesItsOwnStepIsNoEvaluator() {
    ReceivedSpan tool = TestSpan.tool("lookup").placed(2, 1);
    var spans = List.of(turn("q").with(NAME, "tone").with(TARGET, tool.id()).placed(1, 0), tool);

    assertThat(TraceContents.of(spans, TraceReader.CURRENT).hasWords()).isTrue();
    assertThat(scores(spans)).map(Score::spanId).containsExactly(tool.id());
  }

  @Test
  void anEvaluatorAloneMakesNoTurnAndFollowsItsLink() {
    ReceivedSpan judged = turn("q").spans(7).get(0);
    var spans =
        judge("evaluation")
            .edited(
                span ->
                    span.addLinksBuilder()
                        .setTraceId(judged.otlp().getTraceId())
                        .setSpanId(judged.otlp().getSpanId()))
            .spans();

    assertThat(Turns.read(spans)).isEmpty();
    assertThat(TraceContents.of(spans, TraceReader.CURRENT).hasWords()).isFalse();
    assertThat(scores(spans))
        .map(score -> score.traceId() + score.spanId())
        .containsExactly(judged.traceId() + judged.id());
  }

  @Test
  void anEventCanNameTheResponse() {
    ReceivedSpan call = TestSpan.model().with("gen_ai.response.id", "r1").placed(2, 1);
    var root = turn("q").withEvent(RESULT, Map.of(NAME, "tone", "gen_ai.response.id", "r1"));

    assertThat(scores(List.of(root.placed(1, 0), call)))
        .map(Score::spanId)
        .containsExactly(call.id());
  }

  @Test
  void oddValuesAreReadAndNamelessResultsAreNot() {
    TestSpan root = turn("q").withEvent(RESULT, Map.of(VALUE, 1));
    for (Object value : List.<Object>of(4, "0.25", true, Double.NaN, "high")) {
      root.withEvent(RESULT, Map.of(NAME, "n", VALUE, value));
    }

    assertThat(scores(root.spans()))
        .map(score -> score.value() + " " + score.label())
        .containsExactly("4.0 null", "0.25 null", "1.0 null", "null null", "null high");
  }
}
