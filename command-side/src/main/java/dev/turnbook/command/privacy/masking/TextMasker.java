package dev.turnbook.command.privacy.masking;

import dev.turnbook.shared.failure.Refusal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Replaces each sensitive range of a text by a mask, such as {@code [email:hxkqzpwmdtrbna]}. */
final class TextMasker {
  /**
   * JSON that is nested in more strings than this is masked as plain text, which keeps the time
   * linear.
   */
  private static final int MAX_ENCODINGS = 6;

  private static final int MAX_MASKS = 500_000;

  /** Letters only, so that nothing in a mask looks like a number. Fourteen hold 64 bits. */
  static final int HASH_LETTERS = 14;

  /** Roles and types are never masked, since no message could be read without them. */
  private static final Set<String> FORMAT_WORDS =
      Set.of(
          "user",
          "assistant",
          "tool",
          "system",
          "developer",
          "human",
          "ai",
          "model",
          "text",
          "input_text",
          "output_text",
          "message",
          "reasoning",
          "function",
          "function_call",
          "function_call_output",
          "tool_call",
          "tool_call_response",
          "tool_use",
          "tool_result",
          "tool-call",
          "tool-result",
          "chat",
          "invoke_agent",
          "execute_tool",
          "LLM",
          "TOOL",
          "AGENT",
          "CHAIN");

  private final SensitiveTextFinder finder;
  private final Function<String, byte[]> hash;
  private int masks;

  TextMasker(SensitiveTextFinder finder, Function<String, byte[]> hash) {
    this.finder = finder;
    this.hash = hash;
  }

  String value(String text, ValueKey valueKey, int encodings) {
    if (FORMAT_WORDS.contains(text) || valueKey.namesChatOrTest()) {
      return text;
    }
    return encodings < MAX_ENCODINGS && JsonMasker.canRead(text)
        ? new JsonMasker(this, text, encodings).mask(valueKey)
        : plain(text, valueKey);
  }

  /** The masked text that replaces a number. Empty if the number needs no mask. */
  Optional<String> number(String digits, ValueKey valueKey) {
    return Optional.of(value(digits, valueKey, 0)).filter(masked -> !masked.equals(digits));
  }

  String key(String name) {
    return ValueKey.isFieldName(name) ? name : plain(name, ValueKey.NONE);
  }

  byte[] hash(String text) {
    return hash.apply(text);
  }

  private String plain(String text, ValueKey valueKey) {
    List<SensitiveRange> ranges = finder.find(text, valueKey.hint());
    if (ranges.isEmpty() || valueKey.holdsBookkeeping(text)) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (SensitiveRange range : ranges) {
      masked
          .append(text, copied, range.start())
          .append(mask(range.label(), text.substring(range.start(), range.end())));
      copied = range.end();
    }
    return masked.append(text, copied, text.length()).toString();
  }

  private String mask(String label, String found) {
    if (++masks > MAX_MASKS) {
      throw new Refusal(
          Refusal.Reason.TOO_LARGE,
          "The request holds more than %d values to mask; send smaller ones".formatted(MAX_MASKS));
    }
    StringBuilder mask = new StringBuilder("[").append(label).append(':');
    long bits = ByteBuffer.wrap(hash(UnescapedText.of(found).text())).getLong();
    for (int i = 0; i < HASH_LETTERS; i++) {
      mask.append((char) ('a' + Long.remainderUnsigned(bits, 26)));
      bits = Long.divideUnsigned(bits, 26);
    }
    return mask.append(']').toString();
  }
}
