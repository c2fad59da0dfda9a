package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** One provider's or framework's way to write a message. */
interface MessageShape {
  boolean fits(JsonNode message);

  /** The pieces of a message that fits. Reasoning and media are left out. */
  List<Piece> pieces(JsonNode message, Role role);
}
