package dev.turnbook.application.audit;

import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.payload.PayloadRef;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Tracks which payloads a bundle includes, and which absent ones no event has yet explained. */
final class BundlePayloads {
  private final Set<PayloadRef> included = new HashSet<>();
  private final Set<Long> redacted = new HashSet<>();
  private final MissingPayloads missing;

  BundlePayloads(String conversation) {
    missing = new MissingPayloads(conversation);
  }

  /**
   * Takes the next event. {@code include} is asked for each payload that is new, and says whether
   * it is there.
   */
  void take(ConversationEvent event, Predicate<PayloadRef> include) {
    missing.explainBy(event);
    if (event instanceof ConversationEvent.PayloadsRedacted redaction) {
      redacted.addAll(redaction.payloads());
    }
    for (PayloadRef payload : HashChain.payloadsOf(event)) {
      if (included.contains(payload) || include.test(payload)) {
        included.add(payload);
      } else if (!redacted.contains(payload.id())) {
        missing.add(payload.id(), event.stamp().version());
      }
    }
  }

  int included() {
    return included.size();
  }

  MissingPayloads missing() {
    return missing;
  }
}
