package dev.turnbook.reader.dialect;

import dev.turnbook.reader.span.SpanMetadata;
import io.opentelemetry.proto.common.v1.AnyValue;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads token counts and costs, within bounds that keep their sums exact and cheap. */
final class UsageValues {
  private static final Pattern COUNT = Pattern.compile("\\d{1,12}");
  private static final Pattern COST = Pattern.compile("\\d{1,9}(\\.\\d{1,40})?([eE]-\\d{1,3})?");

  private UsageValues() {}

  /** The token count under the first of these keys that holds one. */
  static @Nullable Long count(SpanFields fields, String... keys) {
    for (String key : keys) {
      AnyValue value = fields.value(key);
      if (value != null && value.getValueCase() != AnyValue.ValueCase.VALUE_NOT_SET) {
        Long count = toCount(SpanMetadata.nameOrId(value));
        if (count != null) {
          return count;
        }
        fields.flagUnreadable(key);
      }
    }
    return null;
  }

  /** The first count at these JSON pointers in an attribute. */
  static @Nullable Long countIn(SpanFields fields, String key, String... pointers) {
    return countIn(fields, key, fields.object(key), pointers);
  }

  /** The first count at these JSON pointers in an object that was taken from the attribute. */
  static @Nullable Long countIn(
      SpanFields fields, String key, JsonNode object, String... pointers) {
    for (String pointer : pointers) {
      Long count = count(fields, key, object.at(pointer));
      if (count != null) {
        return count;
      }
    }
    return null;
  }

  /** Reads a value from inside an attribute as a count, and flags the attribute if it is none. */
  static @Nullable Long count(SpanFields fields, String key, JsonNode value) {
    Long count = value.isNumber() || value.isString() ? toCount(value.asString()) : null;
    if (count == null && !value.isNull() && !value.isMissingNode()) {
      fields.flagUnreadable(key);
    }
    return count;
  }

  /** The cost under the first of these keys that holds one. */
  static @Nullable BigDecimal cost(SpanFields fields, String... keys) {
    for (String key : keys) {
      JsonNode sent = fields.asSent(key);
      if (sent != null && !sent.isNull()) {
        BigDecimal cost = toCost(sent);
        if (cost != null) {
          return cost;
        }
        fields.flagUnreadable(key);
      }
    }
    return null;
  }

  static @Nullable Long toCount(@Nullable String digits) {
    return digits != null && COUNT.matcher(digits).matches() ? Long.valueOf(digits) : null;
  }

  static @Nullable BigDecimal toCost(JsonNode value) {
    String text = value.isNumber() || value.isString() ? value.asString() : "";
    return COST.matcher(text).matches() ? new BigDecimal(text) : null;
  }
}
