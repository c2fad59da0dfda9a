package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Part;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The known shapes. Senders mix them, even inside one message, so each value is asked of all. */
final class Shapes {
  private static final List<Shape> KNOWN =
      List.of(
          new GenAiShape(),
          new OpenAiChatShape(),
          new ResponsesShape(),
          new AnthropicShape(),
          new GenkitShape(),
          new GeminiShape(),
          new BedrockShape(),
          new StrandsShape(),
          new LangChainShape(),
          new AiSdkShape(),
          new HaystackShape());

  private Shapes() {}

  static @Nullable JsonNode unwrap(JsonNode value) {
    for (Shape shape : KNOWN) {
      JsonNode inside = shape.unwrap(value);
      if (inside != null) {
        return inside;
      }
    }
    return null;
  }

  /** Null when no shape knows the block. */
  static @Nullable List<Piece> block(JsonNode block) {
    String type = Pieces.type(block);
    for (Shape shape : KNOWN) {
      List<Piece> pieces = shape.block(type, block);
      if (pieces != null) {
        return pieces;
      }
    }
    Part media = MediaBlocks.read(block);
    return media == null ? null : List.of(new Piece.Media(media));
  }

  /**
   * Reads text, a block or a list of these. Blocks of other types, such as reasoning, are left out.
   */
  static List<Piece> content(JsonNode content) {
    List<Piece> pieces = new ArrayList<>();
    for (JsonNode item : content.isArray() ? content : List.of(content)) {
      List<Piece> read = item.isObject() ? block(item) : Pieces.words(item);
      if (read != null) {
        pieces.addAll(read);
      } else if (Pieces.type(item).isEmpty()) {
        pieces.add(new Piece.Unreadable());
      }
    }
    return pieces;
  }
}
