package dev.turnbook.reader.span;

import static java.util.Objects.requireNonNullElse;

import dev.turnbook.shared.json.Json;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** The app's own keys on a span, wherever its framework puts them. */
public final class SpanMetadata {
  private static final List<String> PREFIXES =
      List.of(
          "ai.telemetry.metadata.",
          "ai.settings.context.",
          "langsmith.metadata.",
          "traceloop.association.properties.",
          "langfuse.trace.metadata.",
          "langfuse.observation.metadata.",
          "genkit:metadata:");

  /**
   * Logfire puts this in place of any value whose key has "session" in it, for every chat alike.
   */
  private static final String SCRUBBED = "[Scrubbed due to ";

  /** The attribute that holds metadata as an object. */
  public static final String OBJECT = "metadata";

  private static final String FIRST_LETTERS =
      Stream.concat(Stream.of(OBJECT), PREFIXES.stream())
          .map(key -> key.substring(0, 1))
          .distinct()
          .collect(Collectors.joining());

  private SpanMetadata() {}

  /** The metadata key that an attribute's key stands for, else that key unchanged. */
  public static String withoutPrefix(String key) {
    return requireNonNullElse(keyOf(key), key);
  }

  /**
   * The metadata values that are text or integers. The {@code metadata} attribute wins over
   * prefixed keys.
   */
  static Map<String, String> of(Attributes attributes) {
    if (!mayHaveAny(attributes)) {
      return Map.of();
    }
    Map<String, String> metadata = new HashMap<>();
    AnyValue object = attributes.get(OBJECT);
    if (object != null) {
      addObject(object, metadata);
    }
    for (String prefix : PREFIXES) {
      attributes
          .under(prefix)
          .forEach((key, value) -> add(key.substring(prefix.length()), nameOrId(value), metadata));
    }
    return metadata;
  }

  /** A quick test by the keys' first letters, since most spans have no metadata. */
  private static boolean mayHaveAny(Attributes attributes) {
    for (int i = 0; i < attributes.size(); i++) {
      String key = attributes.key(i);
      if (!key.isEmpty()
          && FIRST_LETTERS.indexOf(key.charAt(0)) >= 0
          && (key.equals(OBJECT) || keyOf(key) != null)) {
        return true;
      }
    }
    return false;
  }

  /**
   * A value that can serve as a name or an id: text that is not blank, or an integer's digits. Null
   * for any other value.
   */
  public static @Nullable String nameOrId(@Nullable AnyValue value) {
    if (value == null) {
      return null;
    }
    return switch (value.getValueCase()) {
      case STRING_VALUE -> isName(value.getStringValue()) ? value.getStringValue() : null;
      case INT_VALUE -> Long.toString(value.getIntValue());
      // JavaScript has no integer type, and some of its exporters send every number as a double.
      case DOUBLE_VALUE -> {
        double number = value.getDoubleValue();
        yield number == Math.rint(number) && Math.abs(number) < 0x1p53
            ? Long.toString((long) number)
            : null;
      }
      default -> null;
    };
  }

  /** The metadata key that an attribute's key stands for, if any. */
  public static @Nullable String keyOf(String attribute) {
    for (String prefix : PREFIXES) {
      if (attribute.startsWith(prefix)) {
        return attribute.substring(prefix.length());
      }
    }
    return null;
  }

  private static void addObject(AnyValue object, Map<String, String> metadata) {
    for (KeyValue pair : object.getKvlistValue().getValuesList()) {
      add(pair.getKey(), nameOrId(pair.getValue()), metadata);
    }
    for (Map.Entry<String, JsonNode> entry : parse(object.getStringValue()).properties()) {
      JsonNode value = entry.getValue();
      if (value.isString() || value.isIntegralNumber()) {
        add(entry.getKey(), value.asString(), metadata);
      }
    }
  }

  static JsonNode parse(String json) {
    try {
      return Json.INPUT.readTree(json);
    } catch (JacksonException | NumberFormatException e) {
      return NullNode.getInstance(); // A key as plain as "metadata" may hold anything.
    }
  }

  private static boolean isName(String text) {
    return !text.isBlank() && !text.startsWith(SCRUBBED);
  }

  private static void add(String key, @Nullable String value, Map<String, String> metadata) {
    if (value != null && isName(value)) {
      metadata.putIfAbsent(key, value);
    }
  }
}
