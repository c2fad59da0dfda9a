package dev.turnbook.reader.shape;

import dev.turnbook.shared.message.Role;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Finds the words in text that a program made of a value: stream frames, a printed object, or
 * messages as JSON. Null means ordinary text, and an empty list a value that holds no words.
 */
public final class MachineText {
  /** How LlamaIndex prints a response. */
  private static final String ROLE = "assistant: ";

  private MachineText() {}

  /** Reads the whole input or output of a function. */
  public static @Nullable List<Utterance> ofFunction(String text, Role speaker) {
    if (speaker == Role.ASSISTANT && text.startsWith(ROLE)) {
      return AppValues.text(text.substring(ROLE.length()), speaker);
    }
    List<Utterance> streamed = streamed(text, speaker);
    if (streamed != null) {
      return streamed;
    }
    JsonNode printed = PrintedValues.parse(text);
    return printed == null ? messages(text, speaker) : AppValues.readUnpacked(printed, speaker);
  }

  /** Reads a model's prompt or completion. Models read and write dictionaries too, which stay. */
  public static @Nullable List<Utterance> ofModel(String text, Role speaker) {
    List<Utterance> read = speaker == Role.USER ? RoleLines.read(text) : streamed(text, speaker);
    if (read != null) {
      return read;
    }
    JsonNode printed = PrintedValues.parse(text);
    boolean isTheClients =
        printed != null
            && (MessageShapes.holdsMessages(printed)
                || (speaker == Role.ASSISTANT
                    && (printed.isMissingNode() || PrintedValues.isObject(text))));
    return printed != null && isTheClients ? AppValues.readUnpacked(printed, speaker) : null;
  }

  /** Whether the text is a whole printed value, and so is not JSON that was cut. */
  public static boolean isPrinted(String text) {
    JsonNode printed = PrintedValues.parse(text);
    return printed != null && !printed.isMissingNode();
  }

  /** Reads the text of a field such as {@code question}, where a user may have pasted anything. */
  static @Nullable List<Utterance> ofField(String text, Role speaker) {
    if (PrintedValues.isOpaque(text) || PrintedValues.isObject(text)) {
      JsonNode printed = PrintedValues.parse(text);
      return printed == null ? null : AppValues.readUnpacked(printed, speaker);
    }
    List<Utterance> streamed = streamed(text, speaker);
    return streamed != null || speaker == Role.USER ? streamed : messages(text, speaker);
  }

  /**
   * The content blocks that were printed into a message's text, else null. Each must name its type.
   */
  static @Nullable JsonNode blocks(String text) {
    JsonNode blocks = text.startsWith("[{") ? PrintedValues.parseWithJson(text) : null;
    return blocks != null
            && blocks.valueStream().allMatch(MachineText::isBlock)
            && blocks.valueStream().anyMatch(block -> block.has("text") || block.has("input"))
        ? blocks
        : null;
  }

  private static boolean isBlock(JsonNode block) {
    String type = Pieces.type(block);
    return type.endsWith("thinking")
        || type.equals("reasoning")
        || (!type.isEmpty() && Shapes.block(block) != null);
  }

  private static @Nullable List<Utterance> messages(String text, Role speaker) {
    JsonNode value = JsonText.startsLikeStructure(text) ? PrintedValues.parseWithJson(text) : null;
    boolean isMessages =
        value != null && (MessageShapes.holdsMessages(value) || AppValues.isTextBlocks(value));
    return value != null && isMessages ? AppValues.readUnpacked(value, speaker) : null;
  }

  private static @Nullable List<Utterance> streamed(String text, Role speaker) {
    String words = speaker == Role.ASSISTANT ? StreamFrames.words(text) : null;
    return words == null ? null : AppValues.text(words, speaker);
  }
}
