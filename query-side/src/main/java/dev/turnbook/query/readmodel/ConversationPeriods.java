package dev.turnbook.query.readmodel;

import dev.turnbook.shared.event.ConversationEvent;
import java.util.ArrayList;
import java.util.List;

/**
 * At which of its versions a chat was a conversation. It holds no content, and outlasts an erasure.
 *
 * @param bounds the versions at which it became one and ceased to be one, in turn
 */
public record ConversationPeriods(List<Long> bounds) {
  public static final ConversationPeriods NONE = new ConversationPeriods(List.of());

  public ConversationPeriods after(List<ConversationEvent> events) {
    List<Long> next = new ArrayList<>(bounds);
    for (ConversationEvent event : events) {
      if (next.size() % 2 == 0 ? begins(event) : ends(event)) {
        next.add(event.stamp().version());
      }
    }
    return new ConversationPeriods(List.copyOf(next));
  }

  public boolean include(long version) {
    return bounds.stream().filter(bound -> bound <= version).count() % 2 == 1;
  }

  public boolean beganBefore(long version) {
    return !bounds.isEmpty() && bounds.get(0) < version;
  }

  private static boolean begins(ConversationEvent event) {
    return event instanceof ConversationEvent.ConversationBuilt
        || event instanceof ConversationEvent.TranscriptImported;
  }

  private static boolean ends(ConversationEvent event) {
    return event instanceof ConversationEvent.ConversationWithdrawn
        || event instanceof ConversationEvent.ConversationErased;
  }
}
