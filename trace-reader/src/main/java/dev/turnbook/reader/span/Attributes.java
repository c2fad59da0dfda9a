package dev.turnbook.reader.span;

import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The attributes of a span, event or resource. Of a repeated key, the last value counts. */
public final class Attributes {
  private final List<KeyValue> pairs;
  private @Nullable Map<String, AnyValue> byKey;

  public Attributes(List<KeyValue> pairs) {
    this.pairs = pairs;
  }

  public @Nullable AnyValue get(String key) {
    return all().get(key);
  }

  /** Every attribute, in the order sent. */
  public Map<String, AnyValue> all() {
    if (byKey == null) {
      byKey = new LinkedHashMap<>();
      for (KeyValue pair : pairs) {
        byKey.put(pair.getKey(), pair.getValue());
      }
    }
    return byKey;
  }
}
