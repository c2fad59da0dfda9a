package dev.turnbook.application.audit;

import dev.turnbook.shared.event.EventType;
import dev.turnbook.shared.event.Revision;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.serialization.SerializationException;
import org.axonframework.serialization.SerializedObject;
import org.axonframework.serialization.Serializer;
import org.axonframework.serialization.jackson3.Jackson3Serializer;
import org.jspecify.annotations.Nullable;

/**
 * An event's bytes as they are stored, with the event's conversation and version.
 *
 * @param notedHash the hash that is stored beside the bytes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record StoredEvent(
    String conversation, long version, Revision revision, byte[] json, String notedHash) {
  /** Axon hands out the stored bytes only to a serializer that equals the one that read them. */
  private static final class AsStored extends Jackson3Serializer {
    static final AsStored INSTANCE = new AsStored();

    private AsStored() {
      super(builder());
    }

    @Override
    public <T> SerializedObject<T> serialize(@Nullable Object event, Class<T> form) {
      throw new IllegalStateException("The event store did not keep the event's stored bytes");
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Serializer;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  static StoredEvent of(DomainEventMessage<?> message) {
    SerializedObject<byte[]> stored = message.serializePayload(AsStored.INSTANCE, byte[].class);
    return new StoredEvent(
        message.getAggregateIdentifier(),
        message.getSequenceNumber() + 1,
        Revision.stored(stored.getType().getName(), stored.getType().getRevision()),
        stored.getData(),
        notedHash(message));
  }

  String hash() {
    return revision.hash(json);
  }

  private static String notedHash(DomainEventMessage<?> message) {
    try {
      return String.valueOf(message.getMetaData().get(EventType.HASH));
    } catch (SerializationException e) {
      return "";
    }
  }
}
