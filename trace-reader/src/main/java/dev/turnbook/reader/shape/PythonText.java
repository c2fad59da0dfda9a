package dev.turnbook.reader.shape;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads what Python prints: dictionaries, lists, and objects as {@code Name(field=value)} or as
 * Pydantic's {@code field=value field=value}. An object becomes its fields.
 */
public final class PythonText {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern FIELD = Pattern.compile("_?([A-Za-z]\\w{0,63})=");
  private static final Pattern WORD = Pattern.compile("[\\w.+-]++");
  private static final Pattern ENUM = Pattern.compile("<[\\w.]++: '([^'\\\\]*+)'>");

  /** LangChain prints a message's role nowhere but in its class's name. */
  private static final Pattern MESSAGE = Pattern.compile("(Human|AI|System|Tool)Message(Chunk)?");

  private static final class NotPython extends RuntimeException {
    NotPython() {
      super(null, null, false, false);
    }
  }

  private final String text;
  private int at;

  private PythonText(String text) {
    this.text = text;
  }

  /** A printed dictionary as JSON. Any other value is returned as it is. */
  public static JsonNode decode(JsonNode value) {
    String text = value.stringValue("");
    return text.startsWith("{") ? requireNonNullElse(parse(text), value) : value;
  }

  /** Null unless the whole text is one printed value. */
  static @Nullable JsonNode parse(String text) {
    PythonText parser = new PythonText(text);
    try {
      JsonNode value = startsWithField(text) ? parser.bareFields() : parser.value(1);
      return parser.isAtEnd() ? value : null;
    } catch (NotPython | JacksonException | IllegalArgumentException e) {
      return null;
    }
  }

  static boolean startsWithField(String text) {
    return FIELD.matcher(text).lookingAt();
  }

  private JsonNode bareFields() {
    ObjectNode fields = NODES.objectNode();
    while (!isAtEnd()) {
      fields.set(expect(FIELD).group(1), value(2));
    }
    return fields;
  }

  private JsonNode value(int depth) {
    if (depth > Json.MAX_DEPTH || isAtEnd()) {
      throw new NotPython();
    }
    return switch (text.charAt(at)) {
      case '{' -> dictionary(depth);
      case '[' -> list(']', depth);
      case '(' -> list(')', depth);
      case '\'', '"' -> NODES.stringNode(string());
      case '<' -> NODES.stringNode(inAngleBrackets());
      default -> named(depth);
    };
  }

  private JsonNode dictionary(int depth) {
    ObjectNode entries = NODES.objectNode();
    items(
        '}',
        () -> {
          JsonNode key = value(depth + 1);
          if (key.isContainer() || !skip(':')) {
            throw new NotPython();
          }
          entries.set(key.asString(), value(depth + 1));
        });
    return entries;
  }

  private JsonNode list(char closer, int depth) {
    ArrayNode list = NODES.arrayNode();
    items(closer, () -> list.add(value(depth + 1)));
    return list;
  }

  private JsonNode named(int depth) {
    int start = at;
    String word = expect(WORD).group();
    if (text.startsWith("(", at)) {
      ObjectNode fields = fields(word, depth);
      // A value without named fields, such as a date, says most as it was printed.
      return fields.isEmpty() ? NODES.stringNode(text.substring(start, at)) : fields;
    }
    if (word.equals("b") && (text.startsWith("'", at) || text.startsWith("\"", at))) {
      return NODES.stringNode(string());
    }
    return switch (word) {
      case "True" -> NODES.booleanNode(true);
      case "False" -> NODES.booleanNode(false);
      case "None", "NOT_GIVEN" -> NODES.nullNode();
      default -> Json.INPUT.readTree(word);
    };
  }

  private ObjectNode fields(String className, int depth) {
    ObjectNode fields = NODES.objectNode();
    if (MESSAGE.matcher(className).matches()) {
      fields.put("type", className);
    }
    List<JsonNode> unnamed = new ArrayList<>();
    items(
        ')',
        () -> {
          Matcher field = match(FIELD);
          if (field == null) {
            unnamed.add(value(depth + 1));
          } else {
            fields.set(field.group(1), value(depth + 1));
          }
        });
    return unnamed.isEmpty() ? fields : NODES.objectNode();
  }

  /** Reads from an opening bracket to its closer. */
  private void items(char closer, Runnable item) {
    at++;
    while (!skip(closer)) {
      item.run();
      if (!skip(',') && !text.startsWith(String.valueOf(closer), at)) {
        throw new NotPython();
      }
    }
  }

  /** An enum's value, else the text with its brackets. */
  private String inAngleBrackets() {
    Matcher constant = match(ENUM);
    if (constant != null) {
      return constant.group(1);
    }
    int start = at;
    int open = 0;
    do {
      char next = next();
      open += next == '<' ? 1 : next == '>' ? -1 : 0;
    } while (open > 0);
    return text.substring(start, at);
  }

  private String string() {
    char quote = next();
    StringBuilder string = new StringBuilder();
    for (char next = next(); next != quote; next = next()) {
      string.appendCodePoint(next == '\\' ? escaped() : next);
    }
    return string.toString();
  }

  private int escaped() {
    char letter = next();
    return switch (letter) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case 'x' -> hex(2);
      case 'u' -> hex(4);
      case 'U' -> hex(8);
      case '\\', '\'', '"' -> letter;
      default -> throw new NotPython();
    };
  }

  private int hex(int digits) {
    at += digits;
    if (at > text.length()) {
      throw new NotPython();
    }
    return HexFormat.fromHexDigits(text, at - digits, at);
  }

  private char next() {
    if (at == text.length()) {
      throw new NotPython();
    }
    return text.charAt(at++);
  }

  private Matcher expect(Pattern token) {
    Matcher found = match(token);
    if (found == null) {
      throw new NotPython();
    }
    return found;
  }

  private @Nullable Matcher match(Pattern token) {
    Matcher matcher = token.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  private boolean skip(char expected) {
    boolean found = !isAtEnd() && text.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }

  /** Skips white space, and returns whether the text has ended. */
  private boolean isAtEnd() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at == text.length();
  }
}
