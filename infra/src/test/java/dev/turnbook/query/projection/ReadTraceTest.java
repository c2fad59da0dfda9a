package dev.turnbook.query.projection;

import static dev.turnbook.infra.support.TestSpan.aTurn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.infra.support.TestSpan;
import dev.turnbook.reader.span.Spans;
import dev.turnbook.reader.turn.TraceReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadTraceTest {
  @Test
  void itsSizeCountsTheTextOfScores() {
    TestSpan judged =
        aTurn("chat", "Where is it?", "On its way.")
            .with("gen_ai.evaluation.name", "helpful")
            .with("gen_ai.evaluation.explanation", "because ".repeat(100_000));
    ReadTrace trace =
        ReadTrace.of(Spans.of(TestSpan.request(List.of(judged))), TraceReader.CURRENT);
    assertThat(trace.bytes()).isGreaterThan(800_000);
  }
}
