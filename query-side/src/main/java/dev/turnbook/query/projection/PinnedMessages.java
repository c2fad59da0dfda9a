package dev.turnbook.query.projection;

import com.google.common.base.Suppliers;
import dev.turnbook.shared.json.ExactJson;
import dev.turnbook.shared.score.MessagePin;
import dev.turnbook.shared.score.Target;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A chat's imported messages, which are read only if a score or comment is pinned to one. */
final class PinnedMessages {
  private final Supplier<JsonNode> messages;
  private final boolean changed;

  PinnedMessages(Supplier<byte[]> json, boolean changed) {
    this.messages = Suppliers.memoize(() -> ExactJson.stored(json.get()));
    this.changed = changed;
  }

  /** Whether this update replaced the messages. */
  boolean changed() {
    return changed;
  }

  Target targetOf(MessagePin pin) {
    return pin.targetIn(messages.get());
  }
}
