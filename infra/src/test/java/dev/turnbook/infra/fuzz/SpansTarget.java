package dev.turnbook.infra.fuzz;

import dev.turnbook.query.projection.TraceProperties;
import dev.turnbook.reader.export.Exports;
import dev.turnbook.reader.otlp.OtlpEncoding;
import dev.turnbook.reader.span.Spans;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Valid spans with any attributes: the dialects, message shapes, turns and scores. */
final class SpansTarget extends DocumentTarget {
  SpansTarget() {
    super(traces());
  }

  @Override
  protected void checkDocument(JsonNode sheet) {
    TraceProperties.check(
        Exports.spans(OtlpEncoding.PROTOBUF, SpanSheet.request(sheet).toByteArray()));
  }

  /** The recordings, and made-up traces in the dialects that have none. */
  private static List<JsonNode> traces() {
    List<JsonNode> traces = new ArrayList<>(Seeds.jsonLines("fuzz/traces.jsonl"));
    for (Path file : Seeds.recorded("0[13]\\..*")) {
      Spans.byTrace(Exports.spans(Seeds.encoding(file), Seeds.bytes(file)))
          .values()
          .forEach(trace -> traces.add(SpanSheet.of(trace)));
    }
    return traces;
  }
}
