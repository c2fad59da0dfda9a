package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A parsed message that many model calls may repeat. It is never changed, so it caches what was
 * worked out from it.
 */
final class SharedMessage extends ObjectNode {
  private static final long serialVersionUID = 1;

  private transient volatile @Nullable Utterance utterance;
  private transient volatile @Nullable JsonNode withoutBytes;

  private SharedMessage(ObjectNode message) {
    super(JsonNodeFactory.instance);
    setAll(message);
  }

  /** Any other value than an object stays as it is. */
  static JsonNode of(JsonNode value) {
    return value instanceof ObjectNode message ? new SharedMessage(message) : value;
  }

  Utterance utterance(Role role, boolean finished, Supplier<List<Piece>> pieces) {
    Utterance known = utterance;
    if (known == null || known.role() != role || known.finished() != finished) {
      known = new Utterance(role, pieces.get(), finished);
      utterance = known;
    }
    return known;
  }

  JsonNode withoutBytes(Supplier<JsonNode> strip) {
    JsonNode known = withoutBytes;
    if (known == null) {
      known = strip.get();
      withoutBytes = known;
    }
    return known;
  }
}
