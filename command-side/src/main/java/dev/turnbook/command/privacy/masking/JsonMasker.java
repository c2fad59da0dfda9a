package dev.turnbook.command.privacy.masking;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.turnbook.shared.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/**
 * Masks the strings, keys and numbers of valid JSON, and leaves every other character as it was.
 */
final class JsonMasker {
  private final TextMasker textMasker;
  private final String json;
  private final int encodings;
  private final List<Edit> edits = new ArrayList<>();
  private int at;

  private record Edit(int start, int end, String text) {}

  /** {@code encodings} counts how many JSON strings this JSON is nested in. */
  JsonMasker(TextMasker textMasker, String json, int encodings) {
    this.textMasker = textMasker;
    this.json = json;
    this.encodings = encodings;
  }

  /** Whether a text is one JSON object, array or string. */
  static boolean canRead(String text) {
    String start = text.stripLeading();
    if (start.isEmpty() || "{[\"".indexOf(start.charAt(0)) < 0) {
      return false;
    }
    try (JsonParser parser = Json.OWN.createParser(text)) {
      parser.nextToken();
      parser.skipChildren();
      return parser.nextToken() == null;
    } catch (JacksonException e) {
      return false;
    }
  }

  String mask(ValueKey valueKey) {
    value(valueKey);
    if (edits.isEmpty()) {
      return json;
    }
    edits.sort(Comparator.comparingInt(Edit::start));
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    for (Edit edit : edits) {
      masked
          .append(json, copied, edit.start)
          .append(new String(Json.OWN.writeValueAsBytes(edit.text), UTF_8));
      copied = edit.end;
    }
    return masked.append(json, copied, json.length()).toString();
  }

  private void value(ValueKey valueKey) {
    char first = next();
    int start = at;
    if (first == '{') {
      object(valueKey);
    } else if (first == '[') {
      at++;
      while (next() != ']') {
        value(valueKey.item());
      }
      at++;
    } else if (first == '"') {
      String text = string();
      replace(start, at, text, textMasker.value(text, valueKey, encodings + 1));
    } else {
      while (json.charAt(at) > ' ' && ",]}".indexOf(json.charAt(at)) < 0) {
        at++;
      }
      String number = json.substring(start, at);
      if (!Character.isLetter(first)) {
        textMasker.number(number, valueKey).ifPresent(masked -> replace(start, at, number, masked));
      }
    }
  }

  private void object(ValueKey valueKey) {
    boolean toolCall = false;
    List<Edit> ids = new ArrayList<>();
    at++;
    while (next() != '}') {
      int keyStart = at;
      String key = string();
      replace(keyStart, at, key, textMasker.key(key));
      toolCall |= ValueKey.marksToolCall(key);
      if (next() != '"') {
        value(valueKey.child(key));
        continue;
      }
      int start = at;
      String text = string();
      toolCall |= key.equals("type") && ValueKey.isToolCallType(text);
      if (key.equals("id")) {
        ids.add(new Edit(start, at, text));
      } else {
        replace(start, at, text, textMasker.value(text, valueKey.child(key), encodings + 1));
      }
    }
    at++;
    // Ids come last, since only the whole object tells whether it is a tool call.
    for (Edit id : ids) {
      replace(
          id.start,
          id.end,
          id.text,
          textMasker.value(
              id.text, valueKey.child(toolCall ? "tool_call_id" : "id"), encodings + 1));
    }
  }

  /** Moves to the next value, key or closing bracket. */
  private char next() {
    while (json.charAt(at) <= ' ' || json.charAt(at) == ',' || json.charAt(at) == ':') {
      at++;
    }
    return json.charAt(at);
  }

  private String string() {
    int start = at++;
    boolean escaped = false;
    while (json.charAt(at) != '"') {
      escaped |= json.charAt(at) == '\\';
      at += json.charAt(at) == '\\' ? 2 : 1;
    }
    at++;
    return escaped
        ? Json.OWN.readValue(json.substring(start, at), String.class)
        : json.substring(start + 1, at - 1);
  }

  private void replace(int start, int end, String sent, String masked) {
    if (!masked.equals(sent)) {
      edits.add(new Edit(start, end, masked));
    }
  }
}
