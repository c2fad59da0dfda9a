package dev.turnbook.query.signals;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.turnbook.query.parameters.RawParameters;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A kind of {@link Signal}. The labels are a stored format. */
public enum SignalKind {
  TOOL_ERROR,
  REPEATED_CALL,
  LOOP,
  NO_REPLY,
  HAND_OFF,
  UNSUPPORTED_VALUE,
  USER_REPEATED,
  USER_CORRECTED,
  UNBACKED_CLAIM,
  DEAD_AIR,
  INTERRUPTIONS,
  LOW_CONFIDENCE;

  /** Reads a parameter's value, or refuses it with the kinds that there are. */
  public static SignalKind parse(String name, String text) {
    List<String> labels = Stream.of(values()).map(SignalKind::label).toList();
    if (!labels.contains(text)) {
      throw RawParameters.refusal(name, "one of " + String.join(", ", labels), text);
    }
    return values()[labels.indexOf(text)];
  }

  @JsonValue
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
