package dev.turnbook.query.signals;

import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Tells whether two calls of a tool had the same arguments and the same result. Each hash is 0 for
 * a value that was not recorded.
 */
public record CallPrint(int arguments, short result) {
  static final CallPrint UNKNOWN = new CallPrint(0, (short) 0);

  public static CallPrint of(JsonNode arguments, JsonNode result) {
    return new CallPrint(
        isRecorded(arguments) ? hash(arguments) | 1 : 0,
        (short) (isRecorded(result) ? hash(result) | 1 : 0));
  }

  static boolean isRecorded(JsonNode value) {
    return !value.isNull() && !value.isMissingNode();
  }

  /** The order of an object's members plays no part. */
  private static int hash(JsonNode value) {
    int hash = value.isContainer() ? 1 : value.asString().hashCode();
    if (value.isObject()) {
      for (Map.Entry<String, JsonNode> member : value.properties()) {
        hash += Codes.spread(31 * member.getKey().hashCode() + hash(member.getValue()));
      }
    } else {
      for (JsonNode item : value) {
        hash = 31 * hash + hash(item);
      }
    }
    return Codes.spread(hash);
  }
}
