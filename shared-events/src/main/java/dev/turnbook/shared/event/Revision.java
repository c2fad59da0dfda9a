package dev.turnbook.shared.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** One stored JSON form of an event type. Revisions are numbered from 1. */
public record Revision(EventType type, int number) {
  /** A stored type or revision that this release does not have. */
  public static final class Unknown extends IllegalStateException {
    private Unknown(String message) {
      super(message);
    }
  }

  /** Finds a stored revision. An unknown one throws, since skipping events would hide history. */
  public static Revision stored(String typeName, String label) {
    EventType type = EventType.named(typeName);
    for (int number = 1; type != null && number <= type.latest().number; number++) {
      if (Integer.toString(number).equals(label)) {
        return new Revision(type, number);
      }
    }
    throw new Unknown(
        "This release does not know the event type %s, revision %s".formatted(typeName, label));
  }

  /** The number as it is stored. */
  public String label() {
    return Integer.toString(number);
  }

  /**
   * The hash of an event as it is stored. The conversation's next event carries it as {@link
   * Stamp#previous}.
   */
  public String hash(byte[] storedJson) {
    return Sha256.hex((type.storedName() + '\n' + number + '\n').getBytes(UTF_8), storedJson);
  }

  /** Reads an event that was stored in this revision, and upcasts it to the latest. */
  public ConversationEvent read(byte[] storedJson) {
    List<Upcaster> chain = type.upcasters().subList(number - 1, type.upcasters().size());
    if (chain.isEmpty()) {
      return Json.OWN.readValue(storedJson, type.eventClass());
    }
    ObjectNode event = Json.OWN.readValue(storedJson, ObjectNode.class);
    chain.forEach(upcaster -> upcaster.upcast(event));
    return Json.OWN.treeToValue(event, type.eventClass());
  }
}
