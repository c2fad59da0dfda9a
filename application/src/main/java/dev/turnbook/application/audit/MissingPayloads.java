package dev.turnbook.application.audit;

import dev.turnbook.shared.event.ConversationEvent;
import java.util.LinkedHashMap;
import java.util.Map;

/** A conversation's payloads that are gone, until an event explains each. */
final class MissingPayloads {
  private final String conversation;

  /** For each missing payload, the last version whose event points to it. */
  private final Map<Long, Long> versions = new LinkedHashMap<>();

  MissingPayloads(String conversation) {
    this.conversation = conversation;
  }

  void add(long payload, long version) {
    versions.put(payload, version);
  }

  void explainBy(ConversationEvent event) {
    if (event instanceof ConversationEvent.PayloadsRedacted redacted) {
      redacted.payloads().forEach(versions::remove);
    } else if (event instanceof ConversationEvent.ConversationErased) {
      versions.values().removeIf(version -> version < event.stamp().version());
    }
  }

  int size() {
    return versions.size();
  }

  void requireNone() {
    if (!versions.isEmpty()) {
      var first = versions.entrySet().iterator().next();
      throw Finding.missingPayload(conversation, first.getValue(), first.getKey());
    }
  }
}
