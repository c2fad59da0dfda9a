package dev.turnbook.reader.turn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.turnbook.reader.span.Spans;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TraceContentsTest {
  @Test
  void itsSizeCountsWhatDenseJsonBecomes() {

    var request = ExportTraceServiceRequest.newBuilder();
    Span.Builder span = request.addResourceSpansBuilder().addScopeSpansBuilder().addSpansBuilder();
    span.addAttributesBuilder()
        .setKey("gen_ai.operation.name")
        .getValueBuilder()
        .setStringValue("execute_tool");
    span.addAttributesBuilder()
        .setKey("gen_ai.tool.call.result")
        .getValueBuilder()
        .setStringValue(
            IntStream.range(0, 10_000)
                .mapToObj("{\"p\":{\"x\":%d}}"::formatted)
                .toList()
                .toString());

    assertThat(TraceContents.of(Spans.of(request.build()), TraceReader.CURRENT).heapBytes())
        .isGreaterThan(10_000 * 300);
  }
}
