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
  private final String[] keys;

  /** A bit for each key length that occurs, so that most absent keys are ruled out at once. */
  private long lengths;

  private @Nullable Map<String, String> metadata;

  public Attributes(List<KeyValue> pairs) {
    this.pairs = pairs;
    this.keys = new String[pairs.size()];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = pairs.get(i).getKey();
      lengths |= 1L << keys[i].length();
    }
  }

  public @Nullable AnyValue get(String key) {
    if ((lengths & (1L << key.length())) == 0) {
      return null;
    }

    for (int i = keys.length - 1; i >= 0; i--) {
      if (keys[i].equals(key)) {
        return pairs.get(i).getValue();
      }
    }
    return null;
  }

  public boolean hasKeyUnder(String prefix) {
    for (String key : keys) {
      if (key.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** The number of attributes as sent, repeated keys included. */
  public int size() {
    return keys.length;
  }

  public String key(int index) {
    return keys[index];
  }

  /** As sent, repeated keys included. */
  public List<KeyValue> pairs() {
    return pairs;
  }

  /** The attributes whose keys have this prefix, in the order sent. */
  public Map<String, AnyValue> under(String prefix) {
    Map<String, AnyValue> byKey = new LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      if (keys[i].startsWith(prefix)) {
        byKey.put(keys[i], pairs.get(i).getValue());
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
