package dev.turnbook.reader.dialect;

import dev.turnbook.reader.span.ReceivedSpan;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.List;

/**
 * Copies facts to the span that they are about, for senders that keep them elsewhere in the trace.
 * A dialect can then read one span at a time. What is stored does not change.
 */
public final class SpanMending {
  private SpanMending() {}

  /** Mends one trace's distinct spans, given in any order and with their log events joined. */
  public static List<ReceivedSpan> mended(List<ReceivedSpan> trace) {
    return SpringAi.withOwnTokens(ClaudeCode.withOutcomes(AgentCore.withMessages(trace)));
  }

  /** A copy of the span, in which these attributes take the place of any with the same keys. */
  static ReceivedSpan with(ReceivedSpan span, List<KeyValue> attributes) {
    return attributes.isEmpty()
        ? span
        : new ReceivedSpan(
            span.origin(), span.otlp().toBuilder().addAllAttributes(attributes).build());
  }

  static KeyValue attribute(String key, String text) {
    return KeyValue.newBuilder()
        .setKey(key)
        .setValue(AnyValue.newBuilder().setStringValue(text))
        .build();
  }
}
