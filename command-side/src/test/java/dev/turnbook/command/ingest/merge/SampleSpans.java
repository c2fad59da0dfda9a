package dev.turnbook.command.ingest.merge;

import com.google.protobuf.ByteString;
import dev.turnbook.reader.span.ReceivedSpan;
import dev.turnbook.reader.span.Spans;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.trace.v1.Span;
import java.nio.ByteBuffer;

/**
 * Spans of one trace, which start in the order of their ids. Attributes are keys and values in
 * turn.
 */
final class SampleSpans {
  private SampleSpans() {}

  static ReceivedSpan aRoot(int id, String... attributes) {
    return aChild(0, id, attributes);
  }

  static ReceivedSpan aChild(int parent, int id, String... attributes) {
    var request = ExportTraceServiceRequest.newBuilder();
    Span.Builder span =
        request
            .addResourceSpansBuilder()
            .addScopeSpansBuilder()
            .addSpansBuilder()
            .setTraceId(id(16, 1))
            .setSpanId(id(8, id))
            .setParentSpanId(id(8, parent))
            .setStartTimeUnixNano(id);
    for (int i = 0; i < attributes.length; i += 2) {
      span.addAttributesBuilder()
          .setKey(attributes[i])
          .getValueBuilder()
          .setStringValue(attributes[i + 1]);
    }
    return Spans.of(request.build()).get(0);
  }

  private static ByteString id(int size, int number) {
    return ByteString.copyFrom(ByteBuffer.allocate(size).putInt(number).array());
  }
}
