package dev.turnbook.query.history.log;

import dev.turnbook.query.readmodel.LogProgress;
import dev.turnbook.shared.event.ConversationEvent;
import dev.turnbook.shared.failure.Failures;
import dev.turnbook.shared.failure.Outage;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventsourcing.eventstore.EventStore;
import org.axonframework.messaging.Message;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Reads Axon's event store. A position counts events from 1, so 0 is before the first; Axon's
 * tokens count from 0. What the store throws becomes an {@link Outage}, since no event may be
 * skipped.
 */
@Component
public class EventLog {
  private final EventStore store;

  public EventLog(EventStore store) {
    this.store = store;
  }

  public static long positionOf(@Nullable TrackingToken token) {
    return token == null ? 0 : token.position().orElseThrow() + 1;
  }

  public static TrackingToken tokenAt(long position) {
    return new GlobalSequenceTrackingToken(position - 1);
  }

  /** Empty when the stored bytes cannot be read, for which the projection sets its chat aside. */
  public static Optional<ConversationEvent> eventOf(Message<?> message) {
    try {
      return Optional.of((ConversationEvent) message.getPayload());
    } catch (RuntimeException unreadable) {
      return Optional.empty();
    }
  }

  public EventStore store() {
    return store;
  }

  /** The position of the latest event. */
  public long latestPosition() {
    return reading(() -> positionOf(store.createHeadToken()));
  }

  /**
   * A conversation's events after a version. Axon counts from 0 and versions from 1, so the event
   * after version N has the sequence number N.
   */
  public List<? extends DomainEventMessage<?>> after(String conversation, long version) {
    return reading(() -> store.readEvents(conversation, version).asStream().toList());
  }

  /** Whether the event log has that very event at that position. A restored log may not. */
  public boolean has(LogProgress progress) {
    return progress.position() == 0
        || (progress.position() <= latestPosition()
            && idAt(progress.position()).equals(progress.eventId()));
  }

  /** The id of the event at a position that the event log has. */
  public String idAt(long position) {
    return reading(
        () -> {
          try (var events = store.openStream(tokenAt(position - 1))) {
            return events.nextAvailable().getIdentifier();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
          }
        });
  }

  public static <T> T reading(Supplier<T> read) {
    try {
      return read.get();
    } catch (RuntimeException e) {
      throw new Outage("The event log cannot be read: " + Failures.describe(e), e);
    }
  }
}
