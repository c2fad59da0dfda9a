package dev.turnbook.reader.dialect;

import dev.turnbook.reader.otlp.LongTexts;
import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Turns OTLP's values into JSON, without looking inside their text. */
final class StructuredValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private StructuredValues() {}

  /** The recursion is bounded by the depth at which requests are refused. */
  static JsonNode toJson(AnyValue value) {
    return switch (value.getValueCase()) {
      case STRING_VALUE -> NODES.stringNode(LongTexts.of(value));
      case BOOL_VALUE -> NODES.booleanNode(value.getBoolValue());
      case INT_VALUE -> integer(value.getIntValue());
      case DOUBLE_VALUE -> decimal(value.getDoubleValue());
      case BYTES_VALUE ->
          NODES.stringNode(
              "data:;base64,"
                  + Base64.getEncoder().encodeToString(value.getBytesValue().toByteArray()));
      case ARRAY_VALUE -> {
        ArrayNode array = NODES.arrayNode();
        value.getArrayValue().getValuesList().forEach(item -> array.add(toJson(item)));
        yield array;
      }
      case KVLIST_VALUE -> {
        ObjectNode object = NODES.objectNode();
        for (KeyValue pair : value.getKvlistValue().getValuesList()) {
          object.set(pair.getKey(), toJson(pair.getValue()));
        }
        yield object;
      }
      default -> NODES.nullNode();
    };
  }

  /** Numbers get the node types that parsing gives, so that equal values compare as equal. */
  private static JsonNode integer(long number) {
    return number == (int) number ? NODES.numberNode((int) number) : NODES.numberNode(number);
  }

  private static JsonNode decimal(double number) {
    return Double.isFinite(number)
        ? Json.INPUT.readTree(Double.toString(number))
        : NODES.stringNode(Double.toString(number));
  }
}
