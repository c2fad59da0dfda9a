package dev.turnbook.reader.dialect;

import io.opentelemetry.proto.common.v1.AnyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the kinds of value that voice spans hold. A value of another type counts as absent. */
record VoiceValues(SpanFields fields) {
  private static final double LARGEST = 1e12;
  private static final Pattern WEB_LINK = Pattern.compile("(?i)https?://\\S+");

  /** The text under the first of these keys that holds any, unchanged. */
  @Nullable String words(String... keys) {
    for (String key : keys) {
      AnyValue value = fields.value(key);
      if (value != null && !value.getStringValue().isBlank()) {
        return value.getStringValue();
      }
    }
    return null;
  }

  boolean isTrue(String key) {
    AnyValue value = fields.value(key);
    return value != null && value.getBoolValue();
  }

  /** Null unless the value is a number that is neither negative nor absurdly large. */
  @Nullable Double number(String key) {
    return number(fields.asSent(key));
  }

  private static @Nullable Double number(@Nullable JsonNode value) {
    double number = value == null ? -1 : value.doubleValue(-1);
    return number >= 0 && number < LARGEST ? number : null;
  }

  @Nullable Long whole(String key) {
    return whole(fields.asSent(key));
  }

  static @Nullable Long whole(@Nullable JsonNode value) {
    Double number = number(value);
    return number == null ? null : Math.round(number);
  }

  @Nullable Long secondsAsMs(String key) {
    return secondsAsMs(fields.asSent(key));
  }

  static @Nullable Long secondsAsMs(@Nullable JsonNode value) {
    Double seconds = number(value);
    return seconds == null ? null : Math.round(seconds * 1000);
  }

  List<String> keysUnder(String prefix) {
    return List.copyOf(fields.span().attributes().under(prefix).keySet());
  }

  /** The links under these prefixes, each labelled by the rest of its key. */
  List<VoiceFacts.Recording> recordingsUnder(String... prefixes) {
    List<VoiceFacts.Recording> recordings = new ArrayList<>();
    for (String prefix : prefixes) {
      for (String key : keysUnder(prefix)) {
        recordings.addAll(recording(label(key.substring(prefix.length())), key));
      }
    }
    return recordings;
  }

  /** Web links only, so that no inline audio or script passes for one. */
  List<VoiceFacts.Recording> recording(String label, String key) {
    String url = words(key);
    return url != null && WEB_LINK.matcher(url).matches()
        ? List.of(new VoiceFacts.Recording(label, url))
        : List.of();
  }

  private static String label(String key) {
    return switch (key) {
      case "url", "mono.combined" -> "mono";
      case "stereo_url" -> "stereo";
      case "customer_url", "mono.customer" -> "user";
      case "assistant_url", "mono.assistant" -> "assistant";
      default -> key;
    };
  }
}
