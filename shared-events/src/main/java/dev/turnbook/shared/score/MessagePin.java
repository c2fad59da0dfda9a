package dev.turnbook.shared.score;

import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.payload.Sha256;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Ties a score or a comment to the imported message that it was given to, so that a later
 * transcript cannot put another message under it. Its JSON is a stored format: the field {@code
 * message} of the payload.
 *
 * @param version a version of the conversation that had the message
 * @param print the start of the hash of the message's JSON
 */
public record MessagePin(int index, long version, String print) {
  private static final String FIELD = "message";
  private static final int PRINT_DIGITS = 12;

  /** A payload's score or comment, and its pin if it has one. */
  public record Pinned<T>(T content, @Nullable MessagePin pin) {
    public static <T> Pinned<T> read(byte[] payload, Class<T> type) {
      ObjectNode json = Json.OWN.readValue(payload, ObjectNode.class);
      JsonNode pin = json.remove(FIELD);
      return new Pinned<>(
          Json.OWN.treeToValue(json, type),
          pin == null ? null : Json.OWN.treeToValue(pin, MessagePin.class));
    }

    public byte[] payload() {
      if (pin == null) {
        return Json.OWN.writeValueAsBytes(content);
      }
      ObjectNode json = Json.OWN.valueToTree(content);
      return Json.OWN.writeValueAsBytes(json.putPOJO(FIELD, pin));
    }
  }

  /** {@code messages} is an array that {@link ExactJson} read, and has the index. */
  public static MessagePin of(JsonNode messages, int index, long version) {
    return new MessagePin(index, version, printOf(messages.get(index)));
  }

  /** The message at this index if it is still the same, and else the earlier one. */
  public Target targetIn(JsonNode messages) {
    return messages.has(index) && printOf(messages.get(index)).equals(print)
        ? Target.message(index)
        : new Target(null, null, null, null, new Target.EarlierMessage(version, index));
  }

  /** Whether both name the same message at the same index, or both name none. */
  public static boolean same(@Nullable MessagePin one, @Nullable MessagePin other) {
    return (one == null || other == null)
        ? (one == null && other == null)
        : (one.index == other.index && one.print.equals(other.print));
  }

  private static String printOf(JsonNode message) {
    return Sha256.hex(Json.OWN.writeValueAsBytes(message)).substring(0, PRINT_DIGITS);
  }
}
