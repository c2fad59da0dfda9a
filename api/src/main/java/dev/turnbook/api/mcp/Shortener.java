package dev.turnbook.api.mcp;

import dev.turnbook.shared.json.Json;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Makes a value fit by cutting its largest parts, and keeps as much of its shape as it can. */
final class Shortener {
  /** A cut with less room would show too little, so what holds it is cut in its place. */
  private static final int MIN_CUT_BYTES = 450;

  private static final int MAX_DEPTH = 6;

  private Shortener() {}

  /**
   * @param place where the value is, or null if it cannot be read again
   */
  static JsonNode fit(JsonNode value, int bytes, @Nullable ValueLocation place) {
    return fit(value, bytes, place, 0);
  }

  /** A string as it is, and anything else as JSON. */
  static String text(JsonNode value) {
    return value.isString() ? value.stringValue() : Json.OWN.writeValueAsString(value);
  }

  private static JsonNode fit(JsonNode value, int bytes, @Nullable ValueLocation place, int depth) {
    int size = AnswerSizes.of(value);
    if (size <= bytes) {
      return value;
    }
    if (!value.isContainer() || value.size() > bytes || depth == MAX_DEPTH) {
      return cut(value, bytes, place);
    }
    List<JsonNode> parts = value.valueStream().toList();
    int[] sizes = parts.stream().mapToInt(AnswerSizes::of).toArray();
    int allowance = allowance(sizes, bytes - (size - IntStream.of(sizes).sum()));
    if (allowance < MIN_CUT_BYTES) {
      return cut(value, bytes, place);
    }
    Iterator<JsonNode> fitted =
        IntStream.range(0, parts.size())
            .mapToObj(
                i -> fit(parts.get(i), allowance, place == null ? null : place.child(i), depth + 1))
            .iterator();
    if (value.isArray()) {
      ArrayNode array = Json.OWN.createArrayNode();
      fitted.forEachRemaining(array::add);
      return array;
    }
    ObjectNode object = AnswerBudget.object();
    value.propertyNames().forEach(name -> object.set(name, fitted.next()));
    return object;
  }

  /** What each large part gets, once the small ones have what they need. */
  private static int allowance(int[] sizes, int room) {
    int left = sizes.length;
    for (int size : IntStream.of(sizes).sorted().toArray()) {
      if (size > room / left) {
        return room / left;
      }
      room -= size;
      left--;
    }
    return room;
  }

  private static JsonNode cut(JsonNode value, int bytes, @Nullable ValueLocation place) {
    String text = text(value);
    ObjectNode cut =
        AnswerBudget.object().put("cut", true).put("length", text.length()).put("start", "");
    if (place != null) {
      cut.put("ref", CutValueRef.to(place, text).toString());
    }
    return cut.put("start", AnswerSizes.startOf(text, bytes - AnswerSizes.of(cut)));
  }
}
