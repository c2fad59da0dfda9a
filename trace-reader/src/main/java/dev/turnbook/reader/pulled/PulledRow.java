package dev.turnbook.reader.pulled;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import dev.turnbook.shared.json.Times;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A Langfuse observation or a LangSmith run, in a form common to both.
 *
 * @param chats the chat ids that the row itself names
 * @param end absent while it is still running
 */
record PulledRow(
    String id,
    @Nullable String parent,
    Set<String> chats,
    String name,
    @Nullable Instant start,
    @Nullable Instant end,
    @Nullable String error,
    Map<String, String> attributes) {

  /** Null for a value that is unset, which providers also write as empty text. */
  static @Nullable String text(JsonNode value) {
    String text = value.isString() || value.isIntegralNumber() ? value.asString() : "";
    return text.isBlank() ? null : text;
  }

  /** Null unless the value is a time that OTLP can hold. A time with no zone is in UTC. */
  static @Nullable Instant time(JsonNode value) {
    try {
      Instant time = Times.parse("time", value.stringValue(""));
      return time.getEpochSecond() > 0 && time.getEpochSecond() < Long.MAX_VALUE / 1_000_000_000
          ? time
          : null;
    } catch (Refusal e) {
      return null;
    }
  }

  /** Sets an attribute to text as it is, or to any other value as JSON. */
  static void put(Map<String, String> attributes, String key, JsonNode value) {
    String text =
        value.isString()
            ? value.stringValue()
            : value.isNull() || value.isMissingNode() ? "" : Json.OWN.writeValueAsString(value);
    if (!text.isEmpty()) {
      attributes.put(key, text);
    }
  }

  /** Sets an attribute to a non-empty object as JSON, with sorted keys so that two pulls agree. */
  static void putObject(Map<String, String> attributes, String key, JsonNode value) {
    if (value.isObject() && !value.isEmpty()) {
      attributes.put(key, Json.SORTED.writeValueAsString(value));
    }
  }
}
