package dev.turnbook.shared.json;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * The values in an import's metadata.
 *
 * @param byPath all values, at any depth
 * @param topLevel the strings and numbers directly under the object
 */
public record MetadataValues(List<MetadataValue> byPath, Map<String, String> topLevel) {
  /** No HTTP request line is longer, so no filter can name a longer path. */
  private static final int MAX_PATH = 8192;

  public static MetadataValues read(byte[] json) {
    MetadataValues values = new MetadataValues(new ArrayList<>(), new HashMap<>());
    Deque<String> keys = new ArrayDeque<>();
    try (JsonParser parser = Json.OWN.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        switch (token) {
          case START_OBJECT -> keys.addLast("");
          case END_OBJECT -> keys.removeLast();
          case PROPERTY_NAME -> {
            keys.removeLast();
            keys.addLast(parser.currentName());
          }
          case START_ARRAY, END_ARRAY -> {}
          default -> values.add(keys, parser);
        }
      }
    }
    return values;
  }

  private void add(Deque<String> keys, JsonParser value) {
    if (keys.stream().mapToInt(String::length).sum() <= MAX_PATH) {
      byPath.add(
          new MetadataValue(
              String.join(".", keys), value.getString(), value.currentToken().isNumeric()));
    }
    if (value.streamReadContext().getNestingDepth() == 1
        && (value.hasToken(JsonToken.VALUE_STRING) || value.currentToken().isNumeric())) {
      topLevel.put(keys.getLast(), value.getString());
    }
  }
}
