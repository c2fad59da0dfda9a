package dev.turnbook.reader.shape;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Parses JSON text so that each object in an array, such as a message of a history, is parsed by
 * itself, and a repeated one can be reused. It only finds where values begin and end; Jackson reads
 * them.
 */
final class JsonSplitter {
  /** Histories lie near the top: alone, in a request, or in a function's arguments. */
  private static final int MAX_DEPTH = 4;

  /** Reads the values that the splitter finds. */
  interface Values {
    /** The message that followed the previous one last time, if it stands here again. Else null. */
    ParsedValues.@Nullable ParsedMessage expected(byte[] text, int from);

    JsonNode message(byte[] text, int from, int to);

    JsonNode other(byte[] text, int from, int to);
  }

  /** The text is no JSON. */
  static final class Malformed extends RuntimeException {
    Malformed() {
      super(null, null, false, false);
    }
  }

  private final byte[] text;
  private final Values values;
  private int at;

  private JsonSplitter(byte[] text, Values values) {
    this.text = text;
    this.values = values;
  }

  static JsonNode parse(byte[] text, Values values) {
    JsonSplitter splitter = new JsonSplitter(text, values);
    JsonNode value = splitter.value(0);
    splitter.skipSpace();
    if (splitter.at < text.length) {
      throw new Malformed();
    }
    return value;
  }

  private JsonNode value(int depth) {
    if (depth < MAX_DEPTH && takes('[')) {
      return array(depth);
    }
    return depth < MAX_DEPTH && takes('{') ? object(depth) : values.other(text, at, skipValue());
  }

  private JsonNode array(int depth) {
    ArrayNode array = JsonNodeFactory.instance.arrayNode();
    if (!takes(']')) {
      do {
        array.add(peek() == '{' ? message() : value(depth + 1));
      } while (takes(','));
      require(']');
    }
    return array;
  }

  private JsonNode message() {
    ParsedValues.ParsedMessage expected = values.expected(text, at);
    if (expected == null) {
      return values.message(text, at, skipValue());
    }
    at += expected.json().length;
    return expected.message();
  }

  private JsonNode object(int depth) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    if (!takes('}')) {
      do {
        if (peek() != '"') {
          throw new Malformed();
        }
        String name = values.other(text, at, skipValue()).stringValue();
        require(':');
        object.set(name, value(depth + 1));
      } while (takes(','));
      require('}');
    }
    return object;
  }

  /** Returns where the value ends. */
  private int skipValue() {
    skipSpace();
    int depth = 0;
    while (at < text.length) {
      byte next = text[at];
      if (depth == 0 && (next == ',' || next == '}' || next == ']')) {
        break;
      }
      at = next == '"' ? endOfString(at) : at + 1;
      depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
      if (depth == 0 && (next == '"' || next == '}' || next == ']')) {
        break;
      }
    }
    return at;
  }

  private int endOfString(int quote) {
    for (int i = quote + 1; i < text.length; i++) {
      if (text[i] == '"') {
        return i + 1;
      }
      if (text[i] == '\\') {
        i++;
      }
    }
    throw new Malformed();
  }

  private void require(char sign) {
    if (!takes(sign)) {
      throw new Malformed();
    }
  }

  private boolean takes(char sign) {
    boolean here = peek() == sign;
    at += here ? 1 : 0;
    return here;
  }

  private int peek() {
    skipSpace();
    return at < text.length ? text[at] : -1;
  }

  private void skipSpace() {
    while (at < text.length
        && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t')) {
      at++;
    }
  }
}
