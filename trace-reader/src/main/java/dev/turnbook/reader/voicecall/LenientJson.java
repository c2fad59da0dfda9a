package dev.turnbook.reader.voicecall;

import dev.turnbook.shared.failure.Refusal;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads a platform's JSON, where a value of an unexpected type counts as absent. */
final class LenientJson {
  /** Far more than any time or count, and small enough to add up. */
  private static final double LARGEST = 1e15;

  private LenientJson() {}

  static String callId(JsonNode value, String field) {
    String id = text(value);
    if (id == null) {
      throw Refusal.invalid(field + " must hold the call's id");
    }
    return id;
  }

  /** The first of these that is text and not blank. */
  static @Nullable String text(JsonNode... candidates) {
    for (JsonNode value : candidates) {
      if (value.isString() && !value.stringValue().isBlank()) {
        return value.stringValue();
      }
    }
    return null;
  }

  static @Nullable Double signed(JsonNode value) {
    double number = value.doubleValue(Double.NaN);
    return Math.abs(number) < LARGEST ? number : null;
  }

  /** Null unless the value is a number that is neither negative nor absurdly large. */
  static @Nullable Double number(JsonNode value) {
    double number = value.doubleValue(-1);
    return number >= 0 && number < LARGEST ? number : null;
  }

  static @Nullable Long whole(JsonNode value) {
    Double number = number(value);
    return number == null ? null : Math.round(number);
  }

  /** The time that lies some seconds after an origin, in milliseconds. */
  static @Nullable Long after(long originMs, JsonNode seconds) {
    Double number = number(seconds);
    return number == null ? null : originMs + Math.round(number * 1000);
  }

  static @Nullable Long isoTime(JsonNode value) {
    try {
      return value.isString() ? Instant.parse(value.stringValue()).toEpochMilli() : null;
    } catch (DateTimeException | ArithmeticException e) {
      return null;
    }
  }

  static long firstTime(@Nullable Long... candidates) {
    for (Long time : candidates) {
      if (time != null) {
        return time;
      }
    }
    return 0;
  }

  static List<JsonNode> list(JsonNode value) {
    return value.isArray() ? List.copyOf(value.values()) : List.of();
  }
}
