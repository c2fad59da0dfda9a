package dev.turnbook.reader.shape;

import dev.turnbook.shared.json.Json;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/** Tells JSON that a sender encoded as text from text that only resembles it. */
public final class JsonText {
  private static final Pattern SCALAR =
      Pattern.compile("true|false|null|-?(0|[1-9]\\d{0,99})(\\.\\d{1,99})?");

  /** Double brackets before a word begin a link, a placeholder or DSPy's marker. */
  private static final Pattern STRUCTURE =
      Pattern.compile("\\s*+\"?(?!(\\[\\[|\\{\\{) ?[\\p{L}#])[\\[{]\\s*+([\\[{\"'\\\\]|$)");

  /**
   * What a text holds.
   *
   * @param value the JSON value, else the text as typed
   * @param cut whether it is the start of a JSON array or object
   */
  public record Decoded(JsonNode value, boolean cut) {}

  private JsonText() {}

  /** Decodes an attribute's text. Arrays and objects may be encoded twice. */
  public static Decoded decode(String text) {
    char first = first(text);
    if (first != '"' && !opens(first) && !SCALAR.matcher(text).matches()) {
      return asTyped(text, false);
    }
    try {
      JsonNode value = Json.INPUT.readTree(text);
      return value.isString() && opens(first(value.stringValue()))
          ? decode(value.stringValue())
          : new Decoded(value, false);
    } catch (UnexpectedEndOfInputException e) {
      return asTyped(text, startsLikeStructure(text));
    } catch (JacksonException | NumberFormatException e) {
      return asTyped(text, false);
    }
  }

  /** Whether text that did not decode was meant as an array or object, and so is nobody's words. */
  public static boolean startsLikeStructure(String text) {
    return STRUCTURE.matcher(text).lookingAt();
  }

  /** Decodes JSON that is encoded in a string inside a message. A string of digits stays text. */
  public static JsonNode embedded(JsonNode value) {
    if (!value.isString()) {
      return value.isMissingNode() ? NullNode.getInstance() : value;
    }
    char first = first(value.stringValue());
    return first == '"' || opens(first) ? decode(value.stringValue()).value() : value;
  }

  private static Decoded asTyped(String text, boolean cut) {
    return new Decoded(StringNode.valueOf(text), cut);
  }

  private static boolean opens(char first) {
    return first == '{' || first == '[';
  }

  private static char first(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > ' ') {
        return text.charAt(i);
      }
    }
    return ' ';
  }
}
