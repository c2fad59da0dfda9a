package dev.turnbook.api.mcp;

import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Where a value is, in terms that any node can follow and that hold no stored text.
 *
 * @param key which entry or diff of the conversation
 * @param path the item's index, then that of each member on the way down
 */
record ValueLocation(Source source, String conversationId, String key, List<Integer> path) {
  enum Source {
    SUMMARY,
    ENTRY,
    TURN,
    DIFF
  }

  static ValueLocation summary(String conversationId) {
    return item(Source.SUMMARY, conversationId, "", 0);
  }

  static ValueLocation item(Source source, String conversationId, String key, int index) {
    return new ValueLocation(source, conversationId, key, List.of(index));
  }

  ValueLocation child(int index) {
    return new ValueLocation(
        source, conversationId, key, Stream.concat(path.stream(), Stream.of(index)).toList());
  }

  /** Takes the source's items. */
  Optional<JsonNode> in(List<JsonNode> items) {
    Optional<JsonNode> value = Optional.of(Json.OWN.createArrayNode().addAll(items));
    for (int index : path) {
      value = value.flatMap(parent -> parent.valueStream().skip(index).findFirst());
    }
    return value;
  }
}
