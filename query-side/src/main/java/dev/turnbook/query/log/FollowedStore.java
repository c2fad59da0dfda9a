package dev.turnbook.query.log;

import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.messaging.StreamableMessageSource;

/** An event store that can give the projection its events more cheaply than as stored bytes. */
public interface FollowedStore {
  StreamableMessageSource<TrackedEventMessage<?>> forProjection();
}
