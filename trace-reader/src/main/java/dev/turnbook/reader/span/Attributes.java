package dev.turnbook.reader.span;

import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The attributes of a span, event or resource. Of a repeated key, the last value counts. */
public final class Attributes {
  /** Up to here, comparing keys one by one is quicker than hashing them all first. */
  private static final int MAX_SCANNED = 24;

  private final List<KeyValue> pairs;
  private @Nullable Map<String, AnyValue> byKey;
  private @Nullable Map<String, String> metadata;

  public Attributes(List<KeyValue> pairs) {
    this.pairs = pairs;
  }

  public @Nullable AnyValue get(String key) {
    if (pairs.size() > MAX_SCANNED) {
      return all().get(key);
    }
    for (int i = pairs.size() - 1; i >= 0; i--) {
      if (pairs.get(i).getKey().equals(key)) {
        return pairs.get(i).getValue();
      }
    }
    return null;
  }

  public boolean hasKeyUnder(String prefix) {
    for (int i = 0; i < pairs.size(); i++) {
      if (pairs.get(i).getKey().startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** As sent, repeated keys included. */
  public List<KeyValue> pairs() {
    return pairs;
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

  /** The app's own keys that hold text or integers, wherever its framework puts them. */
  public Map<String, String> metadata() {
    if (metadata == null) {
      metadata = SpanMetadata.of(this);
    }
    return metadata;
  }
}
