package dev.turnbook.reader.span;

import dev.turnbook.reader.otlp.LongTexts;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.Set;

/** MLflow encodes every attribute as JSON, so that even a chat's id arrives inside quotes. */
final class MlflowAttributes {
  /** Longer text is no name or id, and dialects decode it when they need it. */
  private static final int LONGEST_BYTES = 4096;

  private static final Set<String> VALUES = Set.of("mlflow.spanInputs", "mlflow.spanOutputs");

  private MlflowAttributes() {}

  /** Removes the quotes from MLflow's attributes. Any other sender's are returned as they are. */
  static Attributes unquoted(Attributes sent) {
    return sent.get("mlflow.spanType") == null
        ? sent
        : new Attributes(sent.pairs().stream().map(MlflowAttributes::unquoted).toList());
  }

  private static KeyValue unquoted(KeyValue pair) {
    if (VALUES.contains(pair.getKey()) || pair.getSerializedSize() > LONGEST_BYTES) {
      return pair;
    }
    String text = LongTexts.of(pair.getValue());
    if (text.equals("null")) {
      return pair.toBuilder().clearValue().build();
    }
    String inside = text.startsWith("\"") ? SpanMetadata.parse(text).stringValue(null) : null;
    return inside == null
        ? pair
        : pair.toBuilder().setValue(AnyValue.newBuilder().setStringValue(inside)).build();
  }
}
