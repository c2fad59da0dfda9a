package dev.turnbook.reader.dialect;

import dev.turnbook.reader.span.Attributes;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Rebuilds a list that was flattened into keys such as {@code gen_ai.prompt.0.role}. */
final class IndexedKeys {
  private static final int MAX_SEGMENTS = 12;

  /** OpenInference names the type of each item, which adds a level and nothing else. */
  private static final Set<String> TYPE_NAMES =
      Set.of("message", "message_content", "tool_call", "document");

  /** Indexes are only sorted and never parsed, so a huge index costs nothing. */
  private static final Comparator<String> AS_NUMBERS =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private final Map<String, IndexedKeys> items = new TreeMap<>(AS_NUMBERS);
  private final Map<String, IndexedKeys> properties = new LinkedHashMap<>();
  private JsonNode value = NullNode.getInstance();

  private IndexedKeys() {}

  /** The attributes of each item of the list under a prefix, in the list's order. */
  static Collection<List<KeyValue>> items(Attributes attributes, String prefix) {
    Map<String, List<KeyValue>> byIndex = new TreeMap<>(AS_NUMBERS);
    String itemPrefix = null;
    List<KeyValue> item = List.of();
    for (KeyValue pair : attributes.pairs()) {
      String key = pair.getKey();
      if (itemPrefix != null && key.startsWith(itemPrefix)) {
        item.add(pair);
      } else if (key.startsWith(prefix)) {
        int dot = key.indexOf('.', prefix.length());
        String index = key.substring(prefix.length(), dot < 0 ? key.length() : dot);
        if (isIndex(index)) {
          itemPrefix = prefix + index + '.';
          item = byIndex.computeIfAbsent(index, absent -> new ArrayList<>());
          item.add(pair);
        }
      }
    }
    return byIndex.values();
  }

  /** Rebuilds one item of {@link #items} as JSON. */
  static JsonNode toJson(List<KeyValue> item, String prefix) {
    IndexedKeys list = new IndexedKeys();
    for (KeyValue pair : item) {
      list.put(pair.getKey().substring(prefix.length()), StructuredValues.toJson(pair.getValue()));
    }
    return list.toArray().path(0);
  }

  private void put(String path, JsonNode leaf) {
    IndexedKeys node = this;
    for (String segment : path.split("\\.", MAX_SEGMENTS)) {
      if (!TYPE_NAMES.contains(segment)) {
        node =
            (isIndex(segment) ? node.items : node.properties)
                .computeIfAbsent(segment, absent -> new IndexedKeys());
      }
    }
    node.value = leaf;
  }

  private JsonNode toJson() {
    if (!items.isEmpty()) {
      return toArray();
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    properties.forEach((name, property) -> object.set(name, property.toJson()));
    return object.isEmpty() ? value : object;
  }

  private ArrayNode toArray() {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    items.values().forEach(item -> array.add(item.toJson()));
    return array;
  }

  private static boolean isIndex(String segment) {
    return !segment.isEmpty() && segment.chars().allMatch(c -> c >= '0' && c <= '9');
  }
}
