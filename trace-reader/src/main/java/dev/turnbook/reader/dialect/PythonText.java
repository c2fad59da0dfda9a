package dev.turnbook.reader.dialect;

import dev.turnbook.shared.json.Json;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads what Python prints for a dictionary, which some senders give as a tool's arguments. */
final class PythonText {
  private static final JsonMapper SINGLE_QUOTES =
      Json.INPUT.rebuild().enable(JsonReadFeature.ALLOW_SINGLE_QUOTES).build();
  private static final Map<String, String> CONSTANTS =
      Map.of("True", "true", "False", "false", "None", "null");

  private PythonText() {}

  /** Any other value is returned as it is. */
  static JsonNode decode(JsonNode value) {
    String text = value.stringValue("");
    if (!text.startsWith("{")) {
      return value;
    }
    try {
      return SINGLE_QUOTES.readTree(withJsonConstants(text));
    } catch (JacksonException | NumberFormatException e) {
      return value;
    }
  }

  private static String withJsonConstants(String text) {
    StringBuilder json = new StringBuilder();
    for (int start = 0; start < text.length(); ) {
      int end = endOfToken(text, start);
      String token = text.substring(start, end);
      json.append(CONSTANTS.getOrDefault(token, token));
      start = end;
    }
    return json.toString();
  }

  /** A token is a quoted string, a word, or one other character. */
  private static int endOfToken(String text, int start) {
    char first = text.charAt(start);
    int end = start + 1;
    if (first == '\'' || first == '"') {
      while (end < text.length() && text.charAt(end) != first) {
        end += text.charAt(end) == '\\' ? 2 : 1;
      }
      return Math.min(end + 1, text.length());
    }
    while (Character.isLetter(first)
        && end < text.length()
        && Character.isLetter(text.charAt(end))) {
      end++;
    }
    return end;
  }
}
