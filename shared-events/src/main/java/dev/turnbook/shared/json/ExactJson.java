package dev.turnbook.shared.json;

import dev.turnbook.shared.failure.Refusal;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/**
 * Reads JSON into a tree that writes every number back as it was spelled. Jackson's own trees turn
 * {@code 1e2} into {@code 1E+2} and {@code -0.0} into {@code 0.0}.
 */
public final class ExactJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private ExactJson() {}

  /** Reads JSON that Turnbook wrote. */
  public static JsonNode stored(byte[] stored) {
    try (JsonParser json = Json.OWN.createParser(stored)) {
      json.nextToken();
      return value(json);
    }
  }

  /** Reads a request's body, or refuses it. */
  public static JsonNode read(byte[] body) {
    // A repeated key is refused, because only one of its values could be kept.
    try (JsonParser json =
        Json.INPUT.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).createParser(body)) {
      if (json.nextToken() == null) {
        throw Refusal.invalid("The body is empty; it must be a JSON object");
      }
      JsonNode root = value(json);
      if (json.nextToken() != null) {
        throw Refusal.invalid("The body holds more than one JSON value; send one at a time");
      }
      return root;
    } catch (JacksonException e) {
      throw Refusal.invalid("The body is not valid JSON: " + Json.explain(e));
    }
  }

  private static JsonNode value(JsonParser json) {
    return switch (json.currentToken()) {
      case START_OBJECT -> {
        ObjectNode object = NODES.objectNode();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
          json.nextToken();
          object.set(name, value(json));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = NODES.arrayNode();
        while (json.nextToken() != JsonToken.END_ARRAY) {
          array.add(value(json));
        }
        yield array;
      }
      case VALUE_NUMBER_INT ->
          json.getString().equals("-0")
              ? spelled(json)
              : NODES.numberNode(json.getBigIntegerValue());
      case VALUE_NUMBER_FLOAT -> spelled(json);
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(json.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> NODES.stringNode(json.getString());
    };
  }

  private static JsonNode spelled(JsonParser json) {
    return NODES.rawValueNode(new RawValue(json.getString()));
  }
}
