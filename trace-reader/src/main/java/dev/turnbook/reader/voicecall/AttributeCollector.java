package dev.turnbook.reader.voicecall;

import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Collects attributes, leaving out those without a value. */
final class AttributeCollector {
  private final List<KeyValue> pairs = new ArrayList<>();

  List<KeyValue> pairs() {
    return pairs;
  }

  boolean has(String key) {
    return pairs.stream().anyMatch(pair -> pair.getKey().equals(key));
  }

  AttributeCollector text(String key, @Nullable String value) {
    return value == null ? this : add(key, AnyValue.newBuilder().setStringValue(value));
  }

  /** Adds text as it is, and any other value as JSON. */
  AttributeCollector json(String key, JsonNode value) {
    return value.isMissingNode() || value.isNull()
        ? this
        : text(key, value.isString() ? value.stringValue() : Json.OWN.writeValueAsString(value));
  }

  AttributeCollector integer(String key, @Nullable Long value) {
    return value == null ? this : add(key, AnyValue.newBuilder().setIntValue(value));
  }

  AttributeCollector number(String key, @Nullable Double value) {
    return value == null ? this : add(key, AnyValue.newBuilder().setDoubleValue(value));
  }

  AttributeCollector flag(String key, JsonNode value) {
    return value.booleanValue(false) ? add(key, AnyValue.newBuilder().setBoolValue(true)) : this;
  }

  /** Adds what every platform says of a voice call, under the same keys. */
  AttributeCollector outcome(
      JsonNode summary, JsonNode endReason, @Nullable Double dollars, JsonNode analysis) {
    return json(VoiceCallKeys.PREFIX + "summary", summary)
        .json(VoiceCallKeys.END_REASON, endReason)
        .number(VoiceCallKeys.COST, dollars)
        .json(VoiceCallKeys.PREFIX + "analysis", analysis);
  }

  AttributeCollector recording(String label, JsonNode... candidates) {
    return text(VoiceCallKeys.RECORDING + label, LenientJson.text(candidates));
  }

  private AttributeCollector add(String key, AnyValue.Builder value) {
    pairs.add(KeyValue.newBuilder().setKey(key).setValue(value).build());
    return this;
  }
}
