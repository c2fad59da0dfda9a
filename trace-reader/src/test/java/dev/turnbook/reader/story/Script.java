package dev.turnbook.reader.story;

import dev.turnbook.shared.json.Json;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Messages in the GenAI conventions' format. A string stands for a text part. */
public final class Script {
  private Script() {}

  public static Map<String, Object> system(String text) {
    return message("system", text);
  }

  public static Map<String, Object> user(Object... parts) {
    return message("user", parts);
  }

  public static Map<String, Object> assistant(Object... parts) {
    return message("assistant", parts);
  }

  public static Map<String, Object> toolSays(Object... parts) {
    return message("tool", parts);
  }

  /** An empty id stands for none. */
  public static Map<String, Object> call(String id, String name, String arguments) {
    return Map.of("type", "tool_call", "id", id, "name", name, "arguments", json(arguments));
  }

  public static Map<String, Object> result(String id, String response) {
    return Map.of("type", "tool_call_response", "id", id, "response", json(response));
  }

  /** Reads JSON written with single quotes. */
  public static JsonNode json(String text) {
    return Json.OWN.readTree(quoted(text));
  }

  public static String quoted(String text) {
    return text.replace('\'', '"');
  }

  private static Map<String, Object> message(String role, Object... parts) {
    return Map.of(
        "role",
        role,
        "parts",
        Stream.of(parts)
            .map(part -> part instanceof String ? Map.of("type", "text", "content", part) : part)
            .toList());
  }
}
