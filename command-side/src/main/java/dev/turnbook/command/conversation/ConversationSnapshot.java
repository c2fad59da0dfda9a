package dev.turnbook.command.conversation;

import dev.turnbook.shared.event.EventType;
import java.util.Objects;
import org.axonframework.messaging.Message;

/** The aggregate's state at one version. Its JSON is stored, marked with {@link #FORMAT}. */
public record ConversationSnapshot(String conversation, ConversationState state, long lastNumber) {
  /**
   * Raise it whenever the state's JSON or meaning changes. Snapshots of other formats are ignored.
   */
  public static final int FORMAT = 2;

  public long version() {
    return state.version();
  }

  /** Whether the snapshot was taken right after this very event, going by the event's hash. */
  public boolean follows(Message<?> event) {
    return Objects.equals(state.lastHash(), event.getMetaData().get(EventType.HASH));
  }
}
