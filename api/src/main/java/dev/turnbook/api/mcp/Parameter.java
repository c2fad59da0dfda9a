package dev.turnbook.api.mcp;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One argument of a tool, with its JSON Schema. */
record Parameter(String name, boolean required, Map<String, Object> schema) {
  static final Parameter CONVERSATION_ID =
      text("conversationId", "Turnbook's id of the conversation: 32 hex digits, not the chat id.")
          .needed();
  static final Parameter CURSOR =
      text("cursor", "The nextCursor of the answer before. Keep the other arguments.");

  static Parameter text(String name, String description) {
    return of(name, "string", description);
  }

  static Parameter of(String name, String type, String description) {
    return new Parameter(name, false, Map.of("type", type, "description", description));
  }

  static Parameter limit(int usual) {
    return of("limit", "integer", "At most this many items. A page ends earlier when it is full.")
        .with("minimum", 1)
        .with("maximum", AnswerBudget.MAX_LIMIT)
        .with("default", usual);
  }

  static Map<String, Object> schemaOf(List<Parameter> parameters) {
    Map<String, Object> properties = new LinkedHashMap<>();
    parameters.forEach(parameter -> properties.put(parameter.name, parameter.schema));
    return new TreeMap<>(
        Map.of(
            "type",
            "object",
            "properties",
            properties,
            "required",
            parameters.stream().filter(Parameter::required).map(Parameter::name).toList(),
            "additionalProperties",
            false));
  }

  Parameter {
    // Sorted, so that every node describes a tool in the same words and a client's cache holds.
    schema = new TreeMap<>(schema);
  }

  Parameter needed() {
    return new Parameter(name, true, schema);
  }

  Parameter with(String keyword, Object value) {
    Map<String, Object> more = new HashMap<>(schema);
    more.put(keyword, value);
    return new Parameter(name, required, more);
  }

  boolean isObject() {
    return "object".equals(schema.get("type"));
  }
}
