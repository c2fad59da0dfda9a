package dev.turnbook.reader.otlp;

import io.opentelemetry.proto.common.v1.AnyValue;

/** Reads the text of values that may be long. */
public final class LongTexts {
  private LongTexts() {}

  /**
   * Unlike {@link AnyValue#getStringValue}, this leaves no copy in the value. A long value shares
   * its bytes with earlier ones, and a copy in each would take memory by the square of a trace's
   * length.
   */
  public static String of(AnyValue value) {
    return value.getStringValueBytes().toStringUtf8();
  }
}
