package dev.turnbook.command.score;

import com.google.common.primitives.Ints;
import dev.turnbook.command.http.body.JsonBody;
import dev.turnbook.shared.failure.Refusal;
import dev.turnbook.shared.score.Target;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a request says that a score or comment is about, or refuses it with the cause. */
public final class Targets {
  private Targets() {}

  static Target of(JsonBody body) {
    return checked(
        body.has("traceId") ? body.text("traceId") : null,
        body.has("spanId") ? body.text("spanId") : null,
        index(body, "turnIndex"),
        index(body, "messageIndex"));
  }

  /** Reads a withdrawal's query, where {@code earlierVersion} names a message that has changed. */
  public static Target of(Map<String, String> query) {
    Integer message = index(query, "messageIndex");
    Integer version = index(query, "earlierVersion");
    Target target =
        checked(query.get("traceId"), query.get("spanId"), index(query, "turnIndex"), message);
    if (version == null) {
      return target;
    }
    if (message == null) {
      throw Refusal.invalid("earlierVersion needs a messageIndex");
    }
    return new Target(null, null, null, null, new Target.EarlierMessage(version, message));
  }

  /** The version in which the caller counted its {@code messageIndex}, if it says so. */
  static @Nullable Integer readVersion(JsonBody body) {
    if (body.has("readVersion") && !body.has("messageIndex")) {
      throw Refusal.invalid("readVersion needs a messageIndex");
    }
    return index(body, "readVersion");
  }

  private static Target checked(
      @Nullable String traceId,
      @Nullable String spanId,
      @Nullable Integer turnIndex,
      @Nullable Integer messageIndex) {
    if (spanId != null && turnIndex != null) {
      throw Refusal.invalid("Give spanId or turnIndex, not both");
    }
    if (traceId == null && (spanId != null || turnIndex != null)) {
      throw Refusal.invalid("spanId and turnIndex need a traceId");
    }
    if (traceId != null && messageIndex != null) {
      throw Refusal.invalid("Give traceId or messageIndex, not both");
    }
    return new Target(
        hex("traceId", traceId, 32), hex("spanId", spanId, 16), turnIndex, messageIndex, null);
  }

  private static @Nullable Integer index(JsonBody body, String field) {
    return body.has(field) ? body.integer(field, 0, Integer.MAX_VALUE) : null;
  }

  private static @Nullable Integer index(Map<String, String> query, String name) {
    String text = query.get(name);
    if (text == null) {
      return null;
    }
    Integer index = Ints.tryParse(text);
    if (index == null || index < 0) {
      throw Refusal.invalid(name + " must be a whole number from 0, not " + Refusal.quote(text));
    }
    return index;
  }

  private static @Nullable String hex(String field, @Nullable String id, int digits) {
    if (id == null) {
      return null;
    }
    if (id.length() != digits || !id.chars().allMatch(HexFormat::isHexDigit)) {
      throw Refusal.invalid(
          "%s must be %d hex digits, not %s".formatted(field, digits, Refusal.quote(id)));
    }
    return id.toLowerCase(Locale.ROOT);
  }
}
