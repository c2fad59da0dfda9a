package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads messages in any known shape. */
public final class MessageShapes {
  /** The first that fits a message reads it. */
  private static final List<MessageShape> SHAPES = List.of(new GenAiShape(), new OpenAiChatShape());

  private MessageShapes() {}

  /**
   * Reads a list of messages, one message, or bare text. System prompts are left out.
   *
   * @param speaker the role of a message that names none
   */
  public static List<Utterance> read(JsonNode value, Role speaker) {
    List<Utterance> messages = new ArrayList<>();
    if (value.isArray()) {
      value.forEach(item -> add(JsonText.embedded(item), speaker, messages));
    } else if (!value.isNull()) {
      add(value, speaker, messages);
    }
    return messages;
  }

  private static void add(JsonNode item, Role speaker, List<Utterance> messages) {
    JsonNode message = item.path("message").isObject() ? item.path("message") : item;
    String label = Pieces.label(message.path("role"));
    Role role = label == null ? speaker : role(label);
    if (role != null) {
      String reason = Pieces.label(item.path("finish_reason"));
      boolean finished = reason != null && !reason.startsWith("tool");
      messages.add(new Utterance(role, pieces(message, role), finished));
    }
  }

  private static List<Piece> pieces(JsonNode message, Role role) {
    if (message.isNumber()
        || (message.isString() && !JsonText.startsLikeStructure(message.stringValue()))) {
      return Pieces.words(message);
    }
    for (MessageShape shape : SHAPES) {
      if (shape.fits(message)) {
        return shape.pieces(message, role);
      }
    }
    boolean contentNotCaptured = message.has("role") && message.size() == 1;
    return contentNotCaptured ? List.of() : List.of(new Piece.Unreadable());
  }

  private static @Nullable Role role(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "user", "human" -> Role.USER;
      case "assistant", "model", "ai", "agent" -> Role.ASSISTANT;
      case "tool", "function" -> Role.TOOL;
      default -> null;
    };
  }
}
