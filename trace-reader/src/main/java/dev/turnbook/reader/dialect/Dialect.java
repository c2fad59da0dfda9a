package dev.turnbook.reader.dialect;

import dev.turnbook.reader.shape.Utterance;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What one convention says about one span. Null means that it does not say, and the next dialect on
 * the span is asked. A method is called only when its answer is needed.
 */
interface Dialect {
  default @Nullable Activity activity() {
    return null;
  }

  /** The name of the tool, data source, guardrail or model. */
  default @Nullable String name(Activity activity) {
    return null;
  }

  default @Nullable String callId() {
    return null;
  }

  /** What a step shows as its input. */
  default @Nullable JsonNode input(Activity activity) {
    return null;
  }

  default @Nullable JsonNode output(Activity activity) {
    return null;
  }

  /** With whatever history the sender repeated. */
  default @Nullable List<Utterance> inputMessages() {
    return null;
  }

  default @Nullable List<Utterance> outputMessages() {
    return null;
  }

  default @Nullable Long inputTokens() {
    return null;
  }

  default @Nullable Long outputTokens() {
    return null;
  }

  /** Why the span failed. */
  default @Nullable String error() {
    return null;
  }
}
