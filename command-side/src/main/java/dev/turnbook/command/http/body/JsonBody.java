package dev.turnbook.command.http.body;

import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;

/** A JSON object in a request, whose refusals name the field. */
public final class JsonBody {
  private final String prefix;
  private final String subject;
  private final JsonNode object;

  private JsonBody(String path, JsonNode object, String... fields) {
    this.prefix = path.isEmpty() ? "" : path + '.';
    this.object = object;
    this.subject = path.isEmpty() ? "The body" : path;
    String known = String.join(", ", fields);
    if (!object.isObject()) {
      throw Refusal.invalid("%s must be a JSON object with %s".formatted(subject, known));
    }
    for (String name : object.propertyNames()) {
      if (!List.of(fields).contains(name)) {
        throw Refusal.invalid("%s takes %s, not %s".formatted(subject, known, Refusal.quote(name)));
      }
    }
  }

  /** Refuses a body that has a field other than {@code fields}. */
  public static JsonBody read(Body body, String... fields) {
    return parse(body.json(), fields);
  }

  public static JsonBody parse(byte[] json, String... fields) {
    return new JsonBody("", tree(json), fields);
  }

  /** For a body whose fields another protocol defines. */
  public static JsonNode tree(Body body) {
    return tree(body.json());
  }

  public static JsonNode tree(byte[] json) {
    try {
      return Json.INPUT.reader().with(StreamReadFeature.STRICT_DUPLICATE_DETECTION).readTree(json);
    } catch (JacksonException e) {
      throw Refusal.invalid("The body is not valid JSON: " + Json.explain(e));
    } catch (NumberFormatException e) {
      throw Refusal.invalid("The body holds a number that is out of range");
    }
  }

  /** What a refusal calls this object. */
  public String subject() {
    return subject;
  }

  /** A field's name as a refusal gives it, such as {@code cases[2].goal}. */
  public String name(String field) {
    return prefix + field;
  }

  public boolean has(String field) {
    return object.hasNonNull(field);
  }

  /** A field of any form, which the caller checks. */
  public JsonNode value(String field) {
    return object.path(field);
  }

  public String text(String field) {
    return string(prefix + field, object.path(field));
  }

  /** A string that is not blank. */
  public String text(String field, int maxLength) {
    String text = text(field);
    if (text.isBlank() || text.length() > maxLength) {
      throw Refusal.invalid("%s must have 1 to %d characters".formatted(name(field), maxLength));
    }
    return text;
  }

  /** Empty when the field is left out. */
  public List<String> texts(String field) {
    return items(field, JsonBody::string);
  }

  /** Empty when the field is left out. */
  public List<JsonBody> objects(String field, String... fields) {
    return items(field, (path, item) -> new JsonBody(path, item, fields));
  }

  /** A string, or an integer as its digits. */
  public String id(String field) {
    return object.path(field).isIntegralNumber() ? object.get(field).asString() : text(field);
  }

  /** False when the field is left out. */
  public boolean flag(String field) {
    if (has(field) && !object.get(field).isBoolean()) {
      throw Refusal.invalid(prefix + field + " must be true or false");
    }
    return object.path(field).booleanValue(false);
  }

  public int integer(String field, int min, int max) {
    JsonNode value = object.path(field);
    if (!value.isInt() || value.intValue() < min || value.intValue() > max) {
      throw Refusal.invalid(
          "%s%s must be an integer from %d to %d".formatted(prefix, field, min, max));
    }
    return value.intValue();
  }

  public double number(String field) {
    JsonNode value = object.path(field);
    double number = value.isNumber() ? value.numberValue().doubleValue() : Double.NaN;
    if (!Double.isFinite(number)) {
      throw Refusal.invalid(prefix + field + " must be a finite number");
    }
    return number;
  }

  public Optional<JsonBody> object(String field, String... fields) {
    return has(field)
        ? Optional.of(new JsonBody(prefix + field, object.get(field), fields))
        : Optional.empty();
  }

  /** An object of one key, whose string, number or boolean is given as text. */
  public Map.Entry<String, String> pair(String field) {
    JsonNode pair = object.path(field);
    if (!pair.isObject()
        || pair.size() != 1
        || !pair.valueStream().allMatch(value -> value.isValueNode() && !value.isNull())) {
      throw Refusal.invalid(
          prefix + field + " must have exactly one key, with a string, number or boolean");
    }
    String key = pair.propertyNames().iterator().next();
    return Map.entry(key, pair.get(key).asString());
  }

  private <T> List<T> items(String field, BiFunction<String, JsonNode, T> read) {
    JsonNode array = object.path(field);
    if (has(field) && !array.isArray()) {
      throw Refusal.invalid(prefix + field + " must be an array");
    }
    return IntStream.range(0, array.size())
        .mapToObj(i -> read.apply(prefix + field + '[' + i + ']', array.get(i)))
        .toList();
  }

  private static String string(String path, JsonNode value) {
    if (!value.isString()) {
      throw Refusal.invalid(
          path + (value.isMissingNode() ? " is missing; it" : "") + " must be a string");
    }
    return value.stringValue();
  }
}
